import { files } from "../../lexicon-jobs/local/file-store.ts";
import type { VectorTable } from "../../shared/learn/skip-gram.ts";
import { parseVectors } from "../../shared/learn/vectors-file.ts";
import { linesOf } from "../../shared/records/byte-streams.ts";
import { openText } from "../../shared/records/read/decode.ts";
import type { Language } from "../../shared/text/language.ts";

/** As a stream, since published files take gigabytes and only their start is used. */
export async function readVectors(path: string, language: Language): Promise<VectorTable> {
  return parseVectors(path, linesOf(await openText(path, files.read(path))), language);
}
