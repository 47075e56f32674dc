import { InputError, option } from "../errors.ts";
import { ROW_END } from "../kernels/ascii.ts";
import { LIMITS } from "../limits.ts";
import { type ByteStream, gathered, HEAD_BYTES, type Seekable } from "./byte-streams.ts";
import type { Table } from "./containers/content.ts";
import { pack } from "./containers/pack.ts";
import { unwrap } from "./containers/unwrap.ts";
import { isTextName } from "./detect/columns.ts";
import { packedLayout } from "./detect/table-layout.ts";
import { textLayout } from "./detect/text-layout.ts";
import { type Opened, PATIENCE, withHead } from "./head.ts";
import { formatOfName, isTable, type Layout, type ReadOptions } from "./layout.ts";
import { openJson } from "./open-json.ts";
import { type Chunk, cutIntoChunks, type Position } from "./read/chunks.ts";
import { toUtf8 } from "./read/decode.ts";

export interface RecordStream {
  readonly layout: Layout;
  /** What lies before the first record. */
  readonly start: Position;
  /** Where the records start in the file, if its own bytes can be split between lines from there on. */
  readonly splittableFrom?: number;
  /** Reads the records, once, numbering them on from `recordsBefore`. By default a chunk is whatever has come. */
  chunks(size?: number, recordsBefore?: number): AsyncIterable<Chunk>;
  /** For a caller that will not read them. */
  close(): Promise<unknown>;
}

/**
 * The one way in for users' files: unpacks, decodes, and finds the format and the columns.
 * Without `seekable`, which is the same file again, the source is taken for a pipe.
 */
export async function openRecords(
  name: string,
  source: ByteStream,
  options: ReadOptions,
  seekable?: Seekable,
): Promise<RecordStream> {
  const rank = (rows: string[][]): number => rankOfSheet(name, rows, options);
  const content = await unwrap(name, source, { sheet: options.sheet, rank }, seekable);
  const bytes =
    "rows" in content ? gathered(packed(content)) : gathered(content.bytes, seekable ? undefined : PATIENCE);
  const close = (): Promise<unknown> => bytes.return(undefined);
  try {
    const { layout, lines, ...rest } = await ("rows" in content
      ? openTable(name, bytes, content, options)
      : openLines(name, bytes, content.innerName, options));
    const start = { lines, records: 0 };
    // Only a row of several cells shows whether a line break is inside a quoted one.
    const endsRowsAtLines = !isTable(layout) || (layout.format === "tsv" && layout.columns.length > 1);
    const isSplittable = "isOwn" in content && content.isOwn && rest.offset !== undefined && endsRowsAtLines;
    return {
      layout,
      start,
      splittableFrom: isSplittable ? (rest.offset ?? 0) + rest.bytes : undefined,
      chunks: (size = 1, records = 0) => cutIntoChunks(rest.from(rest.bytes), layout, { ...start, records }, size),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function* packed({ rows }: Table): ByteStream {
  for await (const batch of rows) yield pack(batch);
}

/** A text column that its name shows is surer than one that its prose shows. */
function rankOfSheet(name: string, rows: string[][], options: ReadOptions): number {
  try {
    const { columns, text } = packedLayout(name, pack(rows), { ...options, onNote: undefined }).layout;
    return options.textColumn !== undefined || isTextName(columns[text]) ? 2 : Number(rows.length > 2);
  } catch {
    return 0;
  }
}

async function openTable(name: string, bytes: ByteStream, table: Table, options: ReadOptions): Promise<Opened> {
  const { head, from } = await withHead(bytes, LIMITS.recordBytes, ROW_END);
  const found = packedLayout(name, head, table.hasHeader ? { ...options, header: true } : options);
  const { layout } = found;
  const classNames = table.classNames?.get(layout.columns[layout.label]) ?? layout.classNames;
  return { ...found, from, layout: { ...layout, classNames, isConverted: true } };
}

async function openLines(name: string, source: ByteStream, innerName: string, options: ReadOptions): Promise<Opened> {
  const { bytes, offset } = await toUtf8(name, source, options);
  const { head, from } = await withHead(bytes, LIMITS.recordBytes);
  if (isBinary(head))
    throw new InputError(
      `${name} is not text or a format that can be read. If it is UTF-16, give ${option("encoding", "utf-16le")}.`,
    );
  if (["â€", "ðŸ"].some((sign) => head.includes(sign)))
    options.onNote?.(`${name} has UTF-8 that was misread when it was saved. That is undone where no byte was lost.`);
  const named = options.format ?? formatOfName(innerName.replace(/\.json$/i, ".jsonl"));
  const json = await openJson(name, named, { head, from, offset }, options);
  return json ?? { ...textLayout(name, named, head, options), from, offset };
}

/** A stray NUL spoils one record at most. Control bytes make up a tenth of compressed data, and half of UTF-16. */
function isBinary(head: Buffer): boolean {
  if (!head.includes(0)) return false;
  // Fixed-width exports pad the ends of cells with them.
  const unpadded = head.toString("latin1", 0, HEAD_BYTES).replace(/\0+([\t\r\n,;|"])?/g, (run, after) => after ?? run);
  const controls = unpadded.replace(/[\P{Cc}\s\x7f-\x9f]+/gu, "").length;
  return controls > 1 && controls > unpadded.length / 25;
}
