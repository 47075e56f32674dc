import { ByteWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import type { Column } from "./annotation-writers.ts";
import type { OutputPlan } from "./output-plan.ts";

/** One row group is held in memory at a time. A cell takes some however short it is. */
const [ROW_GROUP_BYTES, CELL_BYTES] = [16 * 2 ** 20, 16];

/** A cell from the input is its text. The batches are from `annotateChunk`. */
export async function* toParquet({ kept, added }: OutputPlan, batches: AsyncIterable<Column[]>): ByteStream {
  const columns = distinct([...kept, ...added.map(({ name }) => name)]).map((name, at) => ({
    name,
    type: added[at - kept.length]?.type ?? "STRING",
    data: [],
  }));
  const writer = new Outflow();
  const parquet = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData: columns }) });
  for await (const group of rowGroupsOf(batches)) {
    const columnData = columns.map((column, at) => ({ ...column, data: group[at] }));
    await parquet.write({ columnData, rowGroupSize: group[0].length });
    yield writer.take();
  }
  await parquet.finish();
  yield writer.take();
}

export async function* rowGroupsOf(batches: AsyncIterable<Column[]> | Column[][]): AsyncGenerator<Column[]> {
  let held: Column[][] = [];
  let bytes = 0;
  const group = (): Column[] => held[0].map((_, at) => ([] as Column).concat(...held.map((batch) => batch[at])));
  for await (const batch of batches) {
    if (batch[0].length > 0) held.push(batch);
    for (const column of batch)
      for (const cell of column) bytes += CELL_BYTES + (typeof cell === "string" ? cell.length : 0);
    if (bytes < ROW_GROUP_BYTES && held.length < 1000) continue;
    yield group();
    [held, bytes] = [[], 0];
  }
  if (held.length > 0) yield group();
}

/** Gives up its bytes as they come, as the library's own file writer does. */
export class Outflow extends ByteWriter {
  take(): Uint8Array {
    const bytes = new Uint8Array(this.buffer.slice(0, this.index));
    this.index = 0;
    return bytes;
  }
}

/** Parquet needs every column to have a name of its own. */
export function distinct(names: readonly string[]): string[] {
  const [taken, used] = [new Set(names), new Set([""])];
  return names.map((name, column) => {
    let fresh = name;
    if (used.has(name)) for (fresh = `${name}_${column + 1}`; taken.has(fresh); ) fresh += "_";
    taken.add(fresh);
    used.add(fresh);
    return fresh;
  });
}
