import { combine, HASH_SEED, hashByte } from "../../tables/hash.ts";
import type { FileRecord } from "./file-record.ts";

type Text = Pick<FileRecord, "textBytes" | "textStart" | "textEnd">;

/** Keys are spread evenly from 0 up to this. */
export const KEY_RANGE = 2 ** 53;

const [SPACE, LETTER_H, LETTER_R, LETTER_T] = Buffer.from(" hRT");
const LINK = Buffer.from("https://");
const PLAIN_LINK = Buffer.from("http://");
const RETWEET = /^RT @\w+:?/;
const LONGEST_PREFIX = 64;
const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));

/** The length of an opening "RT @name:", or 0 if the text is no retweet. */
export function retweetPrefixOf({ textBytes, textStart, textEnd }: Text): number {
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
