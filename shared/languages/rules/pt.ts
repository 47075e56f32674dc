import { type LanguageRules, words } from "./rules.ts";

export const rules: LanguageRules = {
  language: {
    negators: words(`
      não nao ñ n naum nunca jamais nem sem nada ninguém ninguem nenhum nenhuma tampouco
    `),
    stopWords: words(`
      o a os as um uma uns umas este esta isto esse essa esses essas isso aquele aquela cada outro outra
      eu me mim meu minha meus minhas tu te teu tua você voce vc vocês vcs ele ela eles elas lhe se seu sua seus suas
      nós nos nosso nossa
      ao aos à às com contra de do da dos das desde em no na nos nas num numa entre até para pra pro por pelo pela
      sobre nesse nessa desse dessa
      e ou que q mas porque pq embora como quando onde quem qual
      é são sou era foi ser está estão estou tá ta tô to tava estar tem tenho já
    `),
    contrasts: words("mas porém porem contudo"),
    intensifiers: words(`
      muito muita mt mto tão super bem bastante realmente totalmente absolutamente completamente
    `),
  },
  seeds: {
    positive: words(`
      feliz felicidade alegria amor amo adoro ótimo excelente obrigado obrigada gratidão orgulho lindo maravilhoso
      incrível sucesso
    `),
    negative: words(`
      triste tristeza ódio odio odeio raiva nojo medo chateado chateada vergonha decepção horrível péssimo cansada
      revolta fracasso
    `),
  },
};
