import { combine, HASH_SEED, hashByte } from "../../tables/hash.ts";
import type { FileRecord } from "./file-record.ts";

type Text = Pick<FileRecord, "textBytes" | "textStart" | "textEnd">;

/** Keys are spread evenly from 0 up to this. */
export const KEY_RANGE = 2 ** 53;

const [SPACE, AT, QUOTE, LETTER_H, LETTER_R, LETTER_T] = Buffer.from(' @"hRT');
const END_OF_CURLY_QUOTE = Buffer.from("“")[2];
const LINK = Buffer.from("https://");
const PLAIN_LINK = Buffer.from("http://");
const RETWEET = /^RT @\w+:?/;
const PASSED_ON = /\bRT @\w|["“]@\w+:/;
const LONGEST_PREFIX = 64;
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));

/** Whether the text passes on another's, with a comment or without: after "RT @name", or as in “@name: …”. */
export function isRetweet({ textBytes: bytes, textStart, textEnd }: Text): boolean {
  // Few texts get past this look at their bytes, so few are decoded.
  for (let at = textStart + 1; at < textEnd; at++) {
    if (bytes[at] !== AT) continue;
    if (bytes[at - 2] === LETTER_T || bytes[at - 1] === QUOTE || bytes[at - 1] === END_OF_CURLY_QUOTE)
      return PASSED_ON.test(bytes.toString("utf8", textStart, textEnd));
  }
  return false;
}

/** The length of an opening "RT @name:", or else 0. */
function retweetPrefixOf({ textBytes, textStart, textEnd }: Text): number {
  if (textBytes[textStart] !== LETTER_R || textBytes[textStart + 1] !== LETTER_T) return 0;
  const opening = textBytes.toString("latin1", textStart, Math.min(textEnd, textStart + LONGEST_PREFIX));
  return RETWEET.exec(opening)?.[0].length ?? 0;
}

function startsAt(bytes: Uint8Array, at: number, prefix: Uint8Array): boolean {
  for (let index = 0; index < prefix.length; index++) if (bytes[at + index] !== prefix[index]) return false;
  return true;
}

/**
 * A hash that a text shares with its repeats and retweets. It passes over blanks, the case of A to Z, and links, which
 * are shortened anew for each copy. It works on bytes, so that no post need be decoded.
 */
export function textKeyOf(text: Text): number {
  const { textBytes: bytes, textEnd: end } = text;
  let low = HASH_SEED;
  let high = 0;
  for (let at = text.textStart + retweetPrefixOf(text); at < end; at++) {
    const byte = bytes[at];
    if (byte === LETTER_H && (startsAt(bytes, at, LINK) || startsAt(bytes, at, PLAIN_LINK))) {
      while (at < end && bytes[at] > SPACE) at++;
    } else if (byte > SPACE) {
      low = hashByte(low, FOLDED[byte]);
      high = (Math.imul(high, 0x9e3779b1) + (low >>> 7)) | 0;
    }
  }
  return (combine(high, low) >>> 11) * 2 ** 32 + (combine(low, high) >>> 0);
}
