import { combine, HASH_SEED } from "../../tables/hash.ts";
import { addressOf, search } from "./byte-search.ts";
import type { FileRecord } from "./file-record.ts";

type Text = Pick<FileRecord, "textBytes" | "textStart" | "textEnd">;

/** Keys are spread evenly from 0 up to this. */
export const KEY_RANGE = 2 ** 53;

const [LETTER_R, LETTER_T] = Buffer.from("RT");
const RETWEET = /^RT @\w+:?/;
const PASSED_ON = /\bRT @\w|["“]@\w+:/;
const LONGEST_PREFIX = 64;

/** Whether the text passes on another's, with a comment or without: after "RT @name", or as in “@name: …”. */
export function isRetweet({ textBytes: bytes, textStart, textEnd }: Text): boolean {
  // Few texts get past this look at their bytes, so few are decoded.
  const from = addressOf(bytes, textStart, textEnd);
  const mayPassOn = search.mayPassOn(from, from + textEnd - textStart) === 1;
  return mayPassOn && PASSED_ON.test(bytes.toString("utf8", textStart, textEnd));
}

/** The length of an opening "RT @name:", or else 0. */
function retweetPrefixOf({ textBytes, textStart, textEnd }: Text): number {
  if (textBytes[textStart] !== LETTER_R || textBytes[textStart + 1] !== LETTER_T) return 0;
  const opening = textBytes.toString("latin1", textStart, Math.min(textEnd, textStart + LONGEST_PREFIX));
  return RETWEET.exec(opening)?.[0].length ?? 0;
}

/**
 * A hash that a text shares with its repeats and retweets. It passes over blanks, the case of A to Z, and links, which
 * are shortened anew for each copy. It works on bytes, so that no post need be decoded.
 */
export function textKeyOf(text: Text): number {
  const { textBytes, textStart, textEnd } = text;
  const from = addressOf(textBytes, textStart, textEnd);
  const low = search.firstHash(from + retweetPrefixOf(text), from + textEnd - textStart, HASH_SEED);
  const high = search.secondHash();
  return (combine(high, low) >>> 11) * 2 ** 32 + (combine(low, high) >>> 0);
}
