import { type LanguageRules, words } from "./rules.ts";

export const rules: LanguageRules = {
  language: {
    negators: words(`
      non nn mai niente nulla nessuno nessun nessuna senza né neanche nemmeno neppure mica
    `),
    stopWords: words(`
      il lo la i gli le l' un uno una un' questo questa questi queste quest' quello quella quel quei ogni altro altra
      io mi me mio mia miei mie tu ti te tuo tua lui lei loro si se suo sua suoi sue noi ci c' nostro nostra voi vi ne
      a ad al allo alla ai agli alle all' con contro da dal dalla dai dall' di d' del dello della dei degli delle
      dell'
      in nel nella nei nelle nell' per x su sul sulla sui sull' tra fra
      e ed o ma che perché perchè come quando dove chi cui
      è sono sei siamo siete era stato stata essere ho hai ha abbiamo hanno avere
    `),
    contrasts: words("ma però tuttavia"),
    intensifiers: words(`
      molto troppo così tanto davvero veramente proprio super totalmente assolutamente completamente
    `),
    elides: true,
  },
  seeds: {
    positive: words(`
      felice felicità gioia amore adoro fantastico ottimo grazie orgoglio contento contenta bellissimo meraviglioso
      stupendo evviva
    `),
    negative: words(`
      triste tristezza odio rabbia schifo paura vergogna delusione deluso delusa orribile pessimo ansia uffa disastro
      maiunagioia
    `),
  },
};
