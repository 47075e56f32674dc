import { readFile } from "node:fs/promises";
import { explainFileError } from "../../lexicon-jobs/local/file-errors.ts";
import { packageFile } from "../../lexicon-jobs/local/package-file.ts";
import { decodeFile, type Header, verifyFile } from "../../shared/model/format/model-file.ts";
import { ParserHeader, TaggerHeader } from "../../shared/model/format/model-header.ts";
import type { StoredParser } from "../../shared/syntax/parser.ts";
import type { StoredTagger } from "../../shared/syntax/tagger.ts";

/** The shipped part-of-speech tagger. */
export const loadTagger = async (): Promise<StoredTagger> => TaggerHeader.parse(await loadShipped("english.tagger"));

/** The shipped dependency parser. */
export const loadParser = async (): Promise<StoredParser> => ParserHeader.parse(await loadShipped("english.parser"));

async function loadShipped(name: string): Promise<Header> {
  const path = packageFile(`#models/${name}`);
  const bytes = await readFile(path).catch((error) => {
    throw explainFileError(error, "read", path);
  });
  await verifyFile(bytes, path);
  return decodeFile(bytes, path).header;
}
