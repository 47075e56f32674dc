import { Random } from "../../shared/learn/random.ts";

/** Posts on which any good model of their language is right. */
// biome-ignore format: a table.
export const CLEAR = {
  en: { positive: "I love this film, it is wonderful", negative: "I hate this film, it is horrible" },
  es: { positive: "Me encanta esta película, es maravillosa", negative: "Odio esta película, es horrible y muy aburrida" },
  pt: { positive: "Eu adorei esse filme, é muito bom e maravilhoso", negative: "Eu odeio esse filme, é horrível e muito ruim" },
  fr: { positive: "J'adore ce film, il est magnifique", negative: "Je déteste ce film, il est horrible et nul" },
  de: { positive: "Ich liebe diesen Film, er ist wunderbar", negative: "Ich hasse diesen Film, er ist schrecklich" },
  it: { positive: "Adoro questo film, è bellissimo", negative: "Odio questo film, è orribile e fa schifo" },
  ar: { positive: "هذا الفيلم رائع وجميل جدا", negative: "أكره هذا الفيلم، إنه مقرف وفاشل وحقير" },
  ja: { positive: "この映画は最高に楽しくて大好きです", negative: "この映画は最悪でつまらないし大嫌いです" },
};

const OPENINGS = ["creo que", "la verdad es que", "pues hoy", "dicen que", "bueno, ahora", "ya sabes que"];
const THINGS = "tren hotel juego teléfono partido concierto libro desayuno vuelo curso museo pedido".split(" ");
const REMARKS = {
  positive: ["es maravilloso", "me encanta", "es genial", "me hace muy feliz", "es muy zorblo", "está muy zorblo"],
  negative: ["es horrible", "me da asco", "es una vergüenza", "es pésimo", "es muy fnarco", "está muy fnarco"],
  neutral: [
    "es el lunes",
    "empieza a las siete",
    "está en la sala 4",
    "viene de Madrid",
    "tiene un número",
    "sale en la lista",
  ],
};

/** Up to 1,296 distinct Spanish posts. "zorblo" and "fnarco" are words that no model knows. */
export function inventSpanish(count) {
  const posts = Object.entries(REMARKS).flatMap(([label, remarks]) =>
    remarks.flatMap((remark) =>
      THINGS.flatMap((thing) => OPENINGS.map((opening) => ({ label, text: `${opening} el ${thing} ${remark}` }))),
    ),
  );
  const order = Int32Array.from(posts.keys());
  new Random(1).shuffle(order);
  return Array.from(order.subarray(0, count), (at) => posts[at]);
}
