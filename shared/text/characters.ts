import { characterEntitiesHtml4 } from "character-entities-html4";
import {
  CAPITAL,
  DIGIT,
  IDEOGRAPH,
  LETTER,
  MODIFIER,
  OPTIONAL,
  PICTOGRAPH,
  REGION,
  SPACE,
  SYMBOL,
} from "../kernels/text/layout.ts";

const CLASSES: readonly (readonly [RegExp, number])[] = [
  [/\p{Emoji_Modifier}|\p{Variation_Selector}|\u20e3|[\u{e0020}-\u{e007f}]/u, MODIFIER],
  [/[\s\p{Cc}\p{Cf}]/u, SPACE],
  [/\p{Regional_Indicator}/u, REGION],
  [/\p{Extended_Pictographic}/u, PICTOGRAPH],
  [/[\p{Ideographic}\p{sc=Hiragana}\p{sc=Katakana}]/u, IDEOGRAPH],
  [/\p{Nd}/u, DIGIT],
  [/\p{Lu}/u, CAPITAL],
  [/\u0640|[\u064b-\u0652]/, OPTIONAL],
  [/[\p{L}\p{M}]/u, LETTER],
];

/** Apart, because Unicode's patterns take milliseconds to compile. */
const ASCII_CLASSES: typeof CLASSES = [
  [/[a-z]/, LETTER],
  [/[A-Z]/, CAPITAL],
  [/\d/, DIGIT],
  [/[!-~]/, SYMBOL],
];

const STAND_INS = new Map([
  ...[..."‘’ʼ´`′"].map((quote) => [quote, "'"] as const),
  ...[..."“”„"].map((quote) => [quote, '"'] as const),
  ["‼", "!"],
]);

/** A character's class, and from bit 8 on its folded code point. The tokenizer asks once for each. */
export function describeCharacter(codePoint: number): number {
  const raw = String.fromCodePoint(codePoint);
  const compatible = STAND_INS.get(raw) ?? raw.normalize("NFKC");
  const plain = [...compatible].length === 1 ? compatible : raw;
  const isAscii = plain < "\x80";
  const match = (isAscii ? ASCII_CLASSES : CLASSES).find(([pattern]) => pattern.test(plain));
  const folded = plain.toLowerCase().codePointAt(0) as number;
  return (folded << 8) | (match?.[1] ?? (isAscii ? SPACE : SYMBOL));
}

/** The one code point that stands for the two, or 0. */
export function composeAccent(letter: number, accent: number): number {
  const composed = String.fromCodePoint(letter, accent).normalize();
  return composed.length === 1 ? composed.charCodeAt(0) : 0;
}

const ENTITIES = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'" }));

/** The code point of "amp", "#39" or "#x27" in the given bytes, or 0. */
export function decodeEntity(bytes: Uint8Array, start: number, end: number): number {
  let name = "";
  for (let at = start; at < end; at++) name += String.fromCharCode(bytes[at]);
  return ENTITIES.get(name)?.charCodeAt(0) ?? (/^#(\d+|x[\da-f]+)$/i.test(name) ? Number(`0${name.slice(1)}`) : 0);
}
