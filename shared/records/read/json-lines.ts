import type { Layout } from "../layout.ts";
import type { FileRecord } from "./file-record.ts";
import { fieldOf, isContainer } from "./json.ts";
import { isEscaped, isPlainPost, jsonRowParser } from "./json-rows.ts";
import { JsonShape } from "./json-shape.ts";

/** Lines are taken for a new shape this many times more seldom after each, so that a file of all sorts loses little. */
const BACKOFF = 8;
/** Longer lines are whole objects from an API, and seldom alike. */
const LONGEST_SHAPE = 2_000;

interface KnownShape {
  readonly shape: JsonShape;
  /** Which of its values each column is, or -1. */
  readonly values: readonly number[];
  readonly isEscaped: boolean;
}

/** Fills records from the lines of one chunk: by the shape of an earlier line where it can, and else by parsing. */
export class JsonLines {
  private readonly layout: Layout;
  private readonly bytes: Buffer;
  private readonly mayHaveEscapes: (record: FileRecord) => boolean;
  private readonly parse: ReturnType<typeof jsonRowParser>;
  private readonly shapes: KnownShape[] = [];
  private misses = 0;
  private nextLesson = 1;

  constructor(layout: Layout, bytes: Buffer, mayHaveEscapes: (record: FileRecord) => boolean) {
    this.layout = layout;
    this.bytes = bytes;
    this.mayHaveEscapes = mayHaveEscapes;
    this.parse = jsonRowParser(layout);
  }

  /** Returns what is wrong with the line, if anything. */
  read(start: number, end: number, record: FileRecord): string | undefined {
    const { bytes, shapes } = this;
    let at = 0;
    while (at < shapes.length && !shapes[at].shape.matches(bytes, start, end)) at++;
    if (at < shapes.length && this.fills(record, shapes[at])) return undefined;
    const line = bytes.toString("utf8", start, end);
    if (at === shapes.length && ++this.misses === this.nextLesson) this.learn(line);
    return this.parse(line, record);
  }

  private fills(record: FileRecord, { shape, values, isEscaped }: KnownShape): boolean {
    const { text } = this.layout;
    if (!shape.hasText(values[text], this.bytes)) return false;
    const strings = shape.fill(record.cells, values, this.bytes);
    record.useTextCell();
    if (!strings && !this.mayHaveEscapes(record)) return true;
    if (!isEscaped) record.setText(strings?.[text] ?? record.text, true);
    return !isEscaped;
  }

  private learn(line: string): void {
    const { layout } = this;
    this.nextLesson *= BACKOFF;
    // Kept fields are written with their JSON types, which a cell does not have.
    const shape = line.length <= LONGEST_SHAPE && layout.kept.length === 0 ? JsonShape.of(line) : undefined;
    if (!shape || !isPlainPost(shape.pattern, layout)) return;
    const fields = layout.columns.map((column) => fieldOf(shape.pattern, column));
    if (fields[layout.text] === undefined || fields.some((field) => isContainer(field) || typeof field === "number"))
      return;
    this.shapes.push({
      shape,
      values: fields.map((field) => Number(field ?? -1)),
      isEscaped: isEscaped(shape.pattern),
    });
  }
}
