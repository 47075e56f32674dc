import { files, nameOf } from "../../lexicon-jobs/local/file-store.ts";
import { openStored } from "../../lexicon-jobs/open-stored.ts";
import { InputError, isInputError, option } from "../../shared/errors.ts";
import { isTable, type ReadOptions } from "../../shared/records/layout.ts";
import type { RecordStream } from "../../shared/records/open-records.ts";
import { textOf } from "../../shared/records/read/decode.ts";

export const openFile = (path: string, options: ReadOptions): Promise<RecordStream> =>
  openStored(files, path, options, nameOf(path));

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
