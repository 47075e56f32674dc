import type { Language } from "../../text/language.ts";
import { type LanguageRules, words } from "./rules.ts";

const NEGATED_AUXILIARIES = words(`
  ai are ca could did do does had has have is might must need sha should was were wo would
`).flatMap((stem) => [`${stem}n't`, `${stem}nt`]);

export const ENGLISH: Language = {
  negators: [
    ...words("never no noone none not nothing nowhere nobody neither nor cannot without n't"),
    ...NEGATED_AUXILIARIES,
  ],
  stopWords: words(`
    a an the this that these those some any each every all both another
    i me my mine myself you u your ur yours yourself he him his himself she her hers herself it its itself
    we us our ours ourselves they them their theirs themselves who whom whose which what
    i'm im i'll i've i'd you're you'll you've it's that's he's she's we're they're there's
    about above after against among around as at before behind below between by down during for from in into
    of off on onto out over since than through till to toward under until up upon with within
    and or but if because cause cuz although though while whether unless
  `),
  contrasts: words("but however"),
  intensifiers: words(`
    very so soo sooo really too extremely absolutely totally super such completely incredibly most truly utterly
    fucking fuckin freaking bloody
  `),
};

export const rules: LanguageRules = {
  language: ENGLISH,
  seeds: {
    positive: words(`
      amazing awesome beautiful best blessed brilliant delighted excellent excited fantastic fun glad good
      grateful great happiness happy joy love lovely loveit perfect proud smile thankful thrilled win wonderful yay
    `),
    negative: words(`
      anger angry annoyed annoying awful bad depressed disappointed disgust disgusted disgusting fail fear fml
      frustrated furious gross hate heartbroken horrible lonely miserable sad sadness scared stressed terrible
      ugh unhappy upset worst
    `),
  },
};
