import { type LanguageRules, words } from "./rules.ts";

export const rules: LanguageRules = {
  language: {
    negators: words("pas ne n' jamais rien aucun aucune sans ni guère nullement"),
    stopWords: words(`
      le la les l' un une des du ce cet cette ces c' ça ca cela chaque autre
      je j' me m' moi mon ma mes tu te t' toi ton ta tes il elle ils elles on lui se s' son sa ses nous notre nos vous
      votre vos leur leurs y
      à a au aux avec chez contre dans de d' depuis en entre par pour sur sous vers
      et ou mais que qu' qui quoi dont où parce car si comme quand tout pas
      est es suis sont sommes êtes était été être ai as ont avons avez avait avoir
    `),
    contrasts: words("mais cependant pourtant toutefois"),
    intensifiers: words(`
      très tres trop tellement super hyper vraiment grave totalement absolument complètement extrêmement
    `),
    negates: "either way",
    elides: true,
  },
  seeds: {
    positive: words(`
      heureux heureuse bonheur joie amour génial genial excellent merci bravo fier fierté content contente magnifique
      parfait jadore
    `),
    negative: words(`
      triste tristesse colère colere haine dégoût degout peur honte déçu déçue deception nul horrible marre scandale
      vdm échec
    `),
  },
};
