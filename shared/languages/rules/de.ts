import { type LanguageRules, words } from "./rules.ts";

export const rules: LanguageRules = {
  language: {
    negators: words(`
      nicht nie niemals nichts nix kein keine keinen keinem keiner keines keins ohne weder niemand kaum nich net ned
    `),
    stopWords: words(`
      der die das den dem des ein eine einen einem einer eines ne nen dieser diese dieses diesen diesem jeder jede
      jedes
      ich mich mir mein meine meinen meinem meiner du dich dir dein deine er ihn ihm sein seine sie ihr ihre ihren es
      sich man wir uns unser unsere euch
      ab am an auf aus bei beim bis durch für gegen im in ins mit nach seit über um unter vom von vor zu zum zur
      und oder aber dass weil wenn ob als wie was wer wo denn
      ist bin bist sind war waren hab habe hast hat haben hatte wird werden wurde da ja mal auch noch doch gar
      überhaupt nicht mehr so ganz besonders darauf drauf daran dran davon dazu damit dafür darüber
    `),
    contrasts: words("aber jedoch sondern allerdings"),
    intensifiers: words("sehr so total voll echt richtig wirklich extrem mega absolut völlig ziemlich"),
    negates: "either way",
  },
  seeds: {
    positive: words(`
      glücklich glück freude liebe toll super klasse danke dankbar stolz froh wunderbar perfekt genial spaß vorfreude
    `),
    negative: words(`
      traurig trauer wut wütend hass ekel angst enttäuscht enttäuschung genervt nervig schlecht schrecklich ärger mist
      frust
    `),
  },
};
