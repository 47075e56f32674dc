import * as hyparquet from "hyparquet";
import { compressors as usual } from "hyparquet-compressors";
import { ZSTDDecoder } from "zstddec";
import type { Seekable } from "../byte-streams.ts";
import type { Table, TableCell } from "./content.ts";
import { inBatches, rangeReader } from "./source.ts";

/** About how much is decoded at a time. A cell counts too, since one from a dictionary takes next to no bytes. */
const RUN_BYTES = 32 * 2 ** 20;
const CELL_BYTES = 16;
/** Of a row group. Each decodes its nested columns anew. */
const MOST_RUNS = 64;

// The usual zstd decoder never returns from some damaged pages.
const zstd = new ZSTDDecoder();
const compressors = { ...usual, ZSTD: zstd.decode.bind(zstd) };

/** A column of strings is not decoded, since its rows are handed on as bytes. One inside another is written as JSON. */
const staysBytes = ({ type, repetition_type }: hyparquet.SchemaElement): boolean =>
  type === "BYTE_ARRAY" && repetition_type !== "REPEATED";
const UNDECODED = { stringFromBytes: (bytes: Uint8Array) => bytes };

export async function openParquet(name: string, source: Seekable): Promise<Table> {
  const file = { byteLength: source.size, slice: rangeReader(name, source) };
  const metadata = await hyparquet.parquetMetadataAsync(file);
  if (metadata.row_groups.some(({ columns }) => columns.some((chunk) => chunk.meta_data?.codec === "ZSTD")))
    await zstd.init();
  const areBytes = hyparquet.parquetSchema(metadata).children.map(({ element }) => staysBytes(element));
  const rows = inBatches(runsOf(file, metadata), (columns) => rowsOf(columns, areBytes));
  return { rows, hasHeader: true, classNames: classNamesOf(metadata) };
}

/** The names and then runs of rows, by column. One row group is in memory at a time, as it is stored. */
async function* runsOf(
  source: hyparquet.AsyncBuffer,
  whole: hyparquet.FileMetaData,
): AsyncIterable<ArrayLike<unknown>[]> {
  const { element: root, children } = hyparquet.parquetSchema(whole);
  yield children.map(({ element }) => [element.name]);
  for (const group of whole.row_groups) {
    const cache = hyparquet.cachedAsyncBuffer(source, { minSize: 0 });
    // The cache throws at a backward range, in a promise that nothing awaits.
    const slice = (start: number, end = 0) => (start >= 0 && start < end ? cache : source).slice(start, end);
    const file = { ...source, slice };
    // The library searches all columns for each one, so each is shown to it as a file of its own.
    let [node, leaf] = [1, 0];
    const columns = children.map(({ element, count }) => {
      const schema = [{ ...root, num_children: 1 }, ...whole.schema.slice(node, node + count)];
      const chunks = group.columns.slice(leaf, leaf + schema.filter((part) => !part.num_children).length);
      [node, leaf] = [node + count, leaf + chunks.length];
      return { element, metadata: { ...whole, schema, row_groups: [{ ...group, columns: chunks }] } };
    });
    const count = Number(group.num_rows);
    if (!(count >= 0) || leaf < group.columns.length) throw new Error("a row group does not fit the schema");
    const bytes = Number(group.total_byte_size) + CELL_BYTES * count * columns.length;
    const step = Math.ceil(count / (bytes > RUN_BYTES ? Math.min(Math.ceil(bytes / RUN_BYTES), MOST_RUNS) : 1));
    for (let rowStart = 0; rowStart < count; rowStart += step) {
      const rowEnd = Math.min(rowStart + step, count);
      const reads = columns.map(async ({ element, metadata }) => {
        const parsers = staysBytes(element) ? UNDECODED : undefined;
        const scan = await hyparquet.parquetScan({ file, metadata, compressors, parsers, useOffsetIndex: false });
        const values = await scan.readColumn({ column: element.name, rowStart, rowEnd });
        if (values.length !== rowEnd - rowStart) throw new Error("a column lacks rows");
        return values;
      });
      yield await Promise.all(reads);
    }
  }
}

function* rowsOf(columns: ArrayLike<unknown>[], areBytes: readonly boolean[]): Iterable<TableCell[]> {
  for (let row = 0; row < columns[0]?.length; row++)
    yield columns.map((values, at) => cellOf(values[row], areBytes[at]));
}

function cellOf(value: unknown, staysBytes: boolean): TableCell {
  if (staysBytes && value instanceof Uint8Array) return value;
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return value.toJSON() ?? "";
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));
}

function classNamesOf({ key_value_metadata: notes }: hyparquet.FileMetaData): Table["classNames"] {
  try {
    const { features } = JSON.parse(notes?.find(({ key }) => key === "huggingface")?.value ?? "").info;
    const labels = Object.keys(features).filter((column) => features[column]?._type === "ClassLabel");
    return new Map(labels.map((column) => [column, features[column].names.map(String)]));
  } catch {
    // The rows are whole without the note.
    return undefined;
  }
}
