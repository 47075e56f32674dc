import { files, nameOf } from "../../lexicon-jobs/local/file-store.ts";
import { openStored } from "../../lexicon-jobs/open-stored.ts";
import { InputError, isInputError, option } from "../../shared/errors.ts";
import { isTable, type Layout, type ReadOptions } from "../../shared/records/layout.ts";
import type { RecordStream } from "../../shared/records/open-records.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import { textOf } from "../../shared/records/read/decode.ts";

export const openFile = (path: string, options: ReadOptions): Promise<RecordStream> =>
  openStored(files, path, options, nameOf(path));

/** The chunks of each input in turn. Records are numbered on from one to the next, so that no two get the same id. */
export async function* chunksOf<Input>(
  inputs: readonly Input[],
  open: (input: Input) => Promise<RecordStream>,
  chunkBytes?: number,
): AsyncGenerator<{ chunk: Chunk; layout: Layout }> {
  let records = 0;
  for (const input of inputs) {
    const { layout, chunks } = await open(input);
    for await (const chunk of chunks(chunkBytes, records)) {
      records = chunk.after.records;
      yield { chunk, layout };
    }
  }
}

export const readText = (path: string): Promise<string> => textOf(path, files.read(path));

/** Opens a table that need not hold posts. Its header is found by a column that the user names with `flag`. */
export async function openTable(
  path: string,
  column: string,
  flag: string,
  options: ReadOptions,
): Promise<RecordStream> {
  const records = await openFile(path, { ...options, textColumn: column }).catch((error) => {
    throw isInputError(error) ? new InputError(error.message.replace(option("textColumn"), flag)) : error;
  });
  if (isTable(records.layout)) return records;
  await records.close();
  throw new InputError(`${nameOf(path)} is not a table with a header. Give CSV, TSV or Excel.`);
}
