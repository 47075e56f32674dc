import { InputError, option } from "../errors.ts";
import { NEWLINE, ROW_END } from "../kernels/ascii.ts";
import { LIMITS } from "../limits.ts";
import { type ByteStream, gathered, peek, type Seekable } from "./byte-streams.ts";
import type { Table } from "./containers/content.ts";
import { unwrap } from "./containers/unwrap.ts";
import { isTextName } from "./detect/columns.ts";
import { findText, jsonLayout } from "./detect/json-layout.ts";
import { rowsOf } from "./detect/readings.ts";
import { type Preamble, packedLayout, textLayout } from "./detect/table-layout.ts";
import { formatOfName, type Layout, type ReadOptions } from "./layout.ts";
import { type Chunk, cutIntoChunks, type Position, pack } from "./read/chunks.ts";
import { toUtf8 } from "./read/decode.ts";
import { isObject, parseJson } from "./read/json.ts";
import { withValuesOnLines } from "./read/json-document.ts";
import { requirePageRoom, unpack } from "./read/posts.ts";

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

/** How long the bytes of a pipe wait for more, in milliseconds. */
const PATIENCE = 200;
/** How much of a file's start is looked at to tell its layout. */
const HEAD_BYTES = 64 * 1024;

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
  const content = await unwrap(
    name,
    source,
    { sheet: options.sheet, rank: (rows) => rankOfSheet(name, rows, options) },
    seekable,
  );
  const iterator = ("rows" in content ? packed(content) : content.bytes)[Symbol.asyncIterator]();
  const bytes = gathered(
    { [Symbol.asyncIterator]: () => iterator },
    seekable || "rows" in content ? undefined : PATIENCE,
  );
  const close = async (): Promise<unknown> => (bytes as AsyncGenerator).return(undefined);
  try {
    const { layout, lines, ...rest } = await ("rows" in content
      ? openTable(name, bytes, content, options)
      : openLines(name, bytes, content.innerName, options));
    const start = { lines, records: 0 };
    const isSplittable =
      "isOwn" in content &&
      content.isOwn &&
      rest.offset !== undefined &&
      layout.format !== "csv" &&
      (layout.format !== "tsv" || layout.columns.length > 1);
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

interface Opened extends Preamble {
  from(offset: number): ByteStream;
  /** Where its bytes start in the file's text, if they are that text's own. */
  readonly offset?: number;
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

/** Twitter's personal archive is a script that assigns an array. */
const ASSIGNMENT = /^\s*(window\.YTD\.[\w.]+|Grailbird\.data\.\w+)\s*=/;
const JSON_OPENING = /^\s*((\[\s*)*\{\s*["'][^\n]*?["']\s*:|\[\s*\[\s*["\d]|\[\s*"[^\n]*?",\s*")/;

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
  const opening = head.toString("latin1", 0, 1000);
  const assignment = ASSIGNMENT.exec(opening)?.[0].length ?? 0;
  const mayBeJson = !options.format && named !== "csv" && named !== "tsv";
  const lines =
    named === "jsonl" || (mayBeJson && (assignment > 0 || JSON_OPENING.test(opening))) ? firstLines(name, head) : [];
  if (lines.length === 0) return { ...textLayout(name, named, head, options), from, offset };

  const [first] = lines;
  const isOpen =
    first.length > LIMITS.recordBytes / 4 ||
    /[[{]$/.test(first.trimEnd().slice(-1)) ||
    !lines.some((line) => isObject(parseJson(line)));
  const isDocument = assignment > 0 || /^\s*\[/.test(first) || (/^\s*\{/.test(first) && isOpen);
  let json = isDocument ? await withHead(withValuesOnLines(name, from(assignment)), LIMITS.pageBytes) : { head, from };
  requirePageRoom(name, json.head.length);
  const place = findText(name, firstLines(name, json.head), options);
  if (!place.isDirect)
    json = await withHead(gathered(unpack(name, json.from(0), place.path), PATIENCE), LIMITS.recordBytes);
  const isConverted = isDocument || !place.isDirect;
  const layout = { ...jsonLayout(name, firstLines(name, json.head), place, options), isConverted };
  return { layout, bytes: 0, lines: 0, from: json.from, offset: isConverted ? undefined : offset };
}

const firstLines = (name: string, head: Buffer): string[] =>
  rowsOf({ name, format: "text", delimiter: "", columns: [] }, head).map(({ cells }) => cells[0]);

/** The first rows, whole. The same ones are judged however a file was delivered. */
async function withHead(
  bytes: ByteStream,
  limit: number,
  rowEnd = NEWLINE,
): Promise<{ head: Buffer } & Pick<Opened, "from">> {
  // A document's opening bracket leaves an empty line.
  const endsRow = (latest: Buffer, length: number): boolean => latest.includes(rowEnd, length > latest.length ? 0 : 2);
  const { head, isWhole, from } = await peek(bytes, (latest, length) => length > limit || endsRow(latest, length));
  const isAll = isWhole || head.length < HEAD_BYTES;
  const end =
    head.indexOf(rowEnd, head.indexOf(rowEnd) + HEAD_BYTES) + 1 ||
    (isAll ? 0 : head.lastIndexOf(rowEnd) + 1) ||
    head.length;
  return { head: head.subarray(0, end), from };
}

/** A stray NUL spoils one record at most. Control bytes make up a tenth of compressed data, and half of UTF-16. */
function isBinary(head: Buffer): boolean {
  if (!head.includes(0)) return false;
  // Fixed-width exports pad the ends of cells with them.
  const unpadded = head.toString("latin1", 0, HEAD_BYTES).replace(/\0+([\t\r\n,;|"])?/g, (run, after) => after ?? run);
  const controls = unpadded.replace(/[\P{Cc}\s\x7f-\x9f]+/gu, "").length;
  return controls > 1 && controls > unpadded.length / 25;
}
