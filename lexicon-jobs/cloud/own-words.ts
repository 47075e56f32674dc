import { Readable } from "node:stream";
import { parseWordTable } from "../../shared/lexicon/word-table.ts";
import { textOf } from "../../shared/records/read/decode.ts";
import type { OwnWord } from "../../shared/text/own-words.ts";
import type { Bucket } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";

const OWN_WORDS = `${FOLDERS.models}words.tsv`;

/** The user's own words, which apply to whichever model serves. */
export async function readOwnWords(bucket: Bucket): Promise<OwnWord[]> {
  const found = await bucket.fetch(OWN_WORDS);
  return found ? parseWordTable(OWN_WORDS, await textOf(OWN_WORDS, Readable.from([found.bytes]))) : [];
}
