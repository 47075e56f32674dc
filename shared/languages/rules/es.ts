import { type LanguageRules, words } from "./rules.ts";

export const rules: LanguageRules = {
  language: {
    negators: words("no nunca jamás jamas ni sin nada nadie tampoco ningún ningun ninguna ninguno"),
    stopWords: words(`
      el la los las lo un una unos unas este esta estos estas esto ese esa esos esas eso aquel aquella cada otro otra
      yo me mi mí mis tú tu tus te ti él ella ellos ellas le les se su sus nos nosotros nuestro nuestra os vos usted
      ustedes
      a al ante con contra de del desde en entre hacia hasta para pa por según sobre tras x d
      y e o u que qué q pero porque xq aunque si como cuando donde quien cual
      es son soy eres era fue ser está están estoy estás estaba estar he has ha han hemos había hay ya
    `),
    contrasts: words("pero sino"),
    intensifiers: words(`
      muy tan demasiado super súper re bastante realmente totalmente absolutamente completamente
    `),
  },
  seeds: {
    positive: words(`
      feliz felicidad alegría alegria amor genial excelente gracias orgullo contento contenta encanta hermoso
      maravilloso increíble bendecida éxito
    `),
    negative: words(`
      triste tristeza odio rabia asco miedo enojado enojada enfadado vergüenza verguenza indignante decepción horrible
      fatal harto harta fracaso
    `),
  },
};
