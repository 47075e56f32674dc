import { joinLabelled, type Labelled, readExamples } from "../shared/records/examples.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import { openFile } from "./files/record-files.ts";

/** Reads files with a label column and a text column. */
export async function readLabelled(paths: readonly string[], options: ReadOptions = {}): Promise<Labelled> {
  const read: Labelled[] = [];
  for (const path of paths) read.push(await readExamples(await openFile(path, options), options));
  return joinLabelled(read);
}
