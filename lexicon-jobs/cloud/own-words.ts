import { Readable } from "node:stream";
import { hasPolarity, type Label } from "../../shared/labels.ts";
import { parseWordTable } from "../../shared/lexicon/word-table.ts";
import { textOf } from "../../shared/records/read/decode.ts";
import type { OwnWord } from "../../shared/text/own-words.ts";
import type { Bucket } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";

const OWN_WORDS = `${FOLDERS.models}words.tsv`;

/** The user's own words, which apply to whichever model serves, if it has polarity. */
export async function readOwnWords(bucket: Bucket): Promise<OwnWord[]> {
  const found = await bucket.fetch(OWN_WORDS);
  return found ? parseWordTable(OWN_WORDS, await textOf(OWN_WORDS, Readable.from([found.bytes]))) : [];
}

/** A sentence for the user, if there are own words and a model of these classes cannot use them. */
export async function unusedWordsNotice(bucket: Bucket, classes: readonly Label[]): Promise<string[]> {
  if (hasPolarity(classes) || !(await bucket.stat(OWN_WORDS))?.size) return [];
  return [`${OWN_WORDS} is not used, since the model's classes do not include positive and negative.`];
}
