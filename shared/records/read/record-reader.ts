import { isUtf8 } from "node:buffer";
import { InputError } from "../../errors.ts";
import { LIMITS, TEXT_TOO_LONG } from "../../limits.ts";
import { asBuffer } from "../byte-streams.ts";
import type { Failures } from "../failures.ts";
import type { Layout } from "../layout.ts";
import { signFrom, stage } from "./byte-search.ts";
import type { Chunk } from "./chunks.ts";
import { NAME_THE_ENCODING } from "./decode.ts";
import { FileRecord, NOTICE } from "./file-record.ts";
import { JsonLines } from "./json-lines.ts";
import { RowScanner } from "./row-scanner.ts";
import { fullestText, withTitle } from "./whole-post.ts";

const [LETTER_B, BRACKET, ...QUOTES] = Buffer.from(`b['"`);

/** Steps through the records of a chunk, and is itself the current one. One after a bad record is read as usual. */
export class RecordReader extends FileRecord {
  /** The chunk. Most cells are spans of it. */
  readonly bytes: Buffer;
  private records: number;
  private notices = 0;
  private readonly rows: RowScanner;
  private readonly json?: JsonLines;
  private readonly isAllUtf8: boolean;
  /** A longer text is no name of a repeated header. */
  private readonly longestName: number;
  /** Where a sign of an escape comes next. Most texts then need not be looked at. */
  private nextSign = -1;

  constructor(layout: Layout, { bytes, before, lineEnds }: Chunk) {
    super(layout);
    this.bytes = asBuffer(bytes);
    stage(this.bytes);
    this.rows = new RowScanner(layout, this.bytes, true, before.lines, lineEnds);
    this.records = before.records;
    this.isAllUtf8 = layout.format === "packed" || isUtf8(bytes);
    if (layout.format === "jsonl") this.json = new JsonLines(layout, this.bytes, (each) => this.mayHaveEscapes(each));
    const { hasHeader, columns } = layout;
    this.longestName = hasHeader ? Buffer.byteLength(columns[layout.text]) + 8 : -1;
  }

  /** A caller that keeps several records at once gives the one to fill. */
  next(record: FileRecord = this): boolean {
    while (this.rows.next()) {
      record.number = ++this.records;
      record.line = this.rows.line;
      record.error = this.read(record);
      if (record.error !== NOTICE) return true;
      this.notices++;
    }
    return false;
  }

  /** The notices that were passed over so far, to be added to a job's failures. */
  get skipped(): Failures {
    return { count: 0, notices: this.notices };
  }

  private read(record: FileRecord): string | undefined {
    const { bytes, rows, json } = this;
    record.cells.clear(bytes);
    if (rows.end - rows.start > LIMITS.recordBytes)
      return `The record is longer than the limit of ${LIMITS.recordBytes} bytes. Put one post on each line.`;
    const problem = json ? json.read(rows.start, rows.end, record) : this.readCells(record);
    if (problem !== NOTICE && !this.isAllUtf8 && !isUtf8(bytes.subarray(rows.start, rows.end))) {
      record.cells.setStrings(record.cells.strings());
      return `The record is not valid UTF-8. ${NAME_THE_ENCODING}`;
    }
    return problem ?? (record.textEnd - record.textStart > LIMITS.textBytes ? TEXT_TOO_LONG : undefined);
  }

  private readCells(record: FileRecord): string | undefined {
    const { rows, layout } = this;
    const { cells } = record;
    const { columns, title, fuller } = layout;
    rows.split(cells);
    if (rows.isMalformed) return 'A quoted cell is not closed. End it with a quote, and write a quote inside it as "".';
    while (cells.count > columns.length && cells.isEmpty(cells.count - 1)) cells.count--;
    if (cells.count !== columns.length && !fits(record)) {
      const remedy =
        layout.format === "csv"
          ? `Quote any cell that holds "${layout.delimiter}" or a line break.`
          : "Check its separators.";
      return `The row has ${cells.count} cells, but the ${layout.hasHeader ? "header" : "table"} has ${columns.length}. ${remedy}`;
    }
    record.useTextCell();
    if (record.textEnd - record.textStart <= this.longestName && isHeader(record)) return NOTICE;
    if (title >= 0 || fuller?.length) {
      const own = record.text;
      const others = fuller?.map((column) => [columns[column], cells.string(column)] as const) ?? [];
      const whole = withTitle(cells.string(title), fullestText(own, others));
      record.setText(whole, whole === own);
    } else if (this.mayHaveEscapes(record)) record.setText(record.text, true);
  }

  private mayHaveEscapes({ textBytes, textStart }: FileRecord): boolean {
    const first = textBytes[textStart];
    if (first === BRACKET || (first === LETTER_B && QUOTES.includes(textBytes[textStart + 1]))) return true;
    if (this.nextSign < this.rows.start) this.nextSign = signFrom(this.bytes, this.rows.start);
    return this.nextSign < this.rows.end;
  }
}

/** A row may leave off its last cells. But one that starts with prose is the rest of a text that had a line break. */
function fits({ cells, layout: { format, columns, id, text } }: FileRecord): boolean {
  if (format === "packed") {
    while (cells.count <= text) cells.push(0, 0);
    return cells.count <= columns.length || !cells.isEmpty(text);
  }
  if (cells.count > columns.length || cells.count <= Math.max(id, text)) return false;
  return text === 0 || !cells.string(0).includes(" ") || cells.string(text).includes(" ");
}

/** Files that were put end to end each bring their header. */
function isHeader(record: FileRecord): boolean {
  const own = record.text.trim().toLowerCase();
  if (!record.layout.columns.some((name) => name.length === own.length && name.toLowerCase() === own)) return false;
  const columns = record.layout.columns.map((name) => name.toLowerCase());
  const row = record.cells.strings().map((cell) =>
    cell
      .trim()
      .toLowerCase()
      .replace(/^"(.*)"$/, "$1"),
  );
  if (row.join() === columns.join()) return true;
  if (!columns.includes(row[0]) || row.toSorted().join() !== columns.toSorted().join()) return false;
  throw new InputError(
    record.locate("The header comes again with its columns in another order. Split the file there."),
  );
}

/** Visits every record, sound or not. The reader is reused. */
export async function forEachRecord(
  { layout, chunks }: { layout: Layout; chunks(): AsyncIterable<Chunk> | Iterable<Chunk> },
  visit: (record: RecordReader) => void,
): Promise<void> {
  for await (const chunk of chunks())
    for (const record = new RecordReader(layout, chunk); record.next(); ) visit(record);
}
