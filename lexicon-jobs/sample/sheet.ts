import { isInputError } from "../../shared/errors.ts";
import { forEachRecord } from "../../shared/records/read/record-reader.ts";
import { type TableFormat, tableBytes } from "../../shared/records/write/table-bytes.ts";
import type { SampleSettings } from "../../shared/sample/settings.ts";
import { openStored } from "../open-stored.ts";
import type { Store } from "../store.ts";
import type { Draw } from "./draw.ts";

const COLUMNS = ["id", "text", "label", "drawn"];
const WAYS = ["random", "uncertain"];

/** The rows are in the order of their ranks, so the top of a random sheet is a random sample too. */
export function sheetBytes({ drawn }: Draw, { uncertain }: SampleSettings, format: TableFormat): Uint8Array {
  return tableBytes([COLUMNS, ...drawn.map(({ id, text }) => [id, text, "", WAYS[Number(uncertain)]])], format);
}

/** People put labels under other names and in columns of their own, so only a sheet with no such trace may be replaced. */
export async function isBlankSheet(store: Store, key: string): Promise<boolean> {
  try {
    const records = await openStored(store, key, { textColumn: "text", header: true });
    let isBlank = records.layout.columns.join() === COLUMNS.join();
    if (!isBlank) await records.close();
    else
      await forEachRecord(records, ({ cells, error }) => {
        isBlank &&= !error && cells.string(2).trim() === "" && WAYS.includes(cells.string(3));
      });
    return isBlank;
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
}
