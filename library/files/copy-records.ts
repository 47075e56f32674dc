import { InputError } from "../../shared/errors.ts";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import { asBuffer } from "../../shared/records/byte-streams.ts";
import { formatOfName, isTable, type Layout } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import { RecordReader } from "../../shared/records/read/record-reader.ts";
import { RowScanner } from "../../shared/records/read/row-scanner.ts";
import type { WriteOptions } from "../../shared/records/write/byte-writer.ts";
import { type TableFormat, tableBytes } from "../../shared/records/write/table-bytes.ts";
import { type Output, tableFormatOf, writeOutput } from "./outputs.ts";

type Chunks = AsyncIterable<Chunk> | Iterable<Chunk>;
type Choice = (record: RecordReader) => boolean;

/**
 * Writes the chosen records whole: a table's rows with all their columns, and other lines as they are.
 * `check` runs after the last of them, and keeps the old output if it throws.
 */
export function copyRecords(
  layout: Layout,
  chunks: Chunks,
  output: Output,
  options: WriteOptions,
  isKept: Choice,
  check?: () => Promise<void>,
): Promise<void> {
  async function* checked(content: ByteStream): ByteStream {
    yield* content;
    await check?.();
  }
  const named = typeof output === "string" ? formatOfName(output) : undefined;
  // Lines with a label and no header are often a text file, and may stay one.
  const isCopied =
    !isTable(layout) || (!layout.hasHeader && layout.format !== "packed" && (named ?? "text") === "text");
  if (!isCopied) {
    const format = tableFormatOf(output, layout.format === "tsv" ? "tsv" : "csv");
    return writeOutput(output, checked(keptRows(layout, chunks, isKept, format, options)));
  }
  if (!isTable(layout) && (named ?? layout.format) !== layout.format) {
    const extension = layout.format === "text" ? "txt" : layout.format;
    throw new InputError(
      `The lines of ${layout.name} are copied as they are, so end the name ${output} in .${extension}.`,
    );
  }
  return writeOutput(output, checked(keptLines(layout, chunks, isKept)));
}

async function* keptRows(
  layout: Layout,
  chunks: Chunks,
  isKept: Choice,
  format: TableFormat,
  options: WriteOptions,
): ByteStream {
  const { columns, hasHeader, label, classNames } = layout;
  if (hasHeader) yield tableBytes([columns], format, options);
  for await (const chunk of chunks) {
    const rows: string[][] = [];
    for (const record = new RecordReader(layout, chunk); record.next(); ) {
      if (!isKept(record)) continue;
      const row = columns.map((_, column) => record.cells.string(column));
      // Parquet's names for its numbers would be lost.
      if (hasHeader && classNames && row[label]) row[label] = classNames[+row[label]] ?? "";
      rows.push(row);
    }
    yield tableBytes(rows, format, options);
  }
}

const LINE_BREAK = Buffer.from("\n");

async function* keptLines(layout: Layout, chunks: Chunks, isKept: Choice): ByteStream {
  for await (const chunk of chunks) {
    const kept = new Set<number>();
    for (const record = new RecordReader(layout, chunk); record.next(); ) if (isKept(record)) kept.add(record.line);
    const pieces: Uint8Array[] = [];
    for (const rows = new RowScanner(layout, asBuffer(chunk.bytes), true, chunk.before.lines); rows.next(); ) {
      if (kept.has(rows.line)) pieces.push(chunk.bytes.subarray(rows.start, rows.end), LINE_BREAK);
    }
    yield Buffer.concat(pieces);
  }
}
