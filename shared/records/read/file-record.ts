import type { Layout } from "../layout.ts";
import { Cells } from "./cells.ts";
import { unescaped } from "./escapes.ts";
import { isRemoved } from "./whole-post.ts";

/** Stands in place of a problem, for a row that is sound but is not a post. */
export const NOTICE = "notice";

/** One record of a file, in a form that is reused. */
export class FileRecord {
  readonly layout: Layout;
  /** As they were saved. */
  readonly cells = new Cells();
  /** The JSON values that the cells stand for. */
  fields: readonly unknown[] | undefined = undefined;
  /** The text to score is this span of UTF-8: the whole post, with its escapes undone. */
  textBytes = this.cells.bytes;
  textStart = 0;
  textEnd = 0;
  /** Whether that text was put together from several cells. */
  isJoined = false;
  /** Its number in its file, and the line on which it starts, both from 1. */
  number = 0;
  line = 0;
  /** What is wrong with it. */
  error: string | undefined = undefined;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** Its own id, or else its number. */
  get id(): string {
    const { cells, layout } = this;
    return cells.isEmpty(layout.id) ? String(this.number) : cells.string(layout.id);
  }

  get text(): string {
    return this.textBytes.toString("utf8", this.textStart, this.textEnd);
  }

  useTextCell(): void {
    const { cells, layout } = this;
    this.textBytes = cells.bytes;
    this.textStart = cells.starts[layout.text];
    this.textEnd = cells.ends[layout.text];
    this.isJoined = false;
  }

  /** The indexes of a span count the words as they were saved, so a text with one stays as it is. */
  setText(saved: string, isCell: boolean): void {
    const text = this.layout.spanStart >= 0 ? saved : isRemoved(saved) ? "" : unescaped(saved);
    this.useTextCell();
    if (isCell && text === saved) return;
    this.textBytes = Buffer.from(text);
    this.textStart = 0;
    this.textEnd = this.textBytes.length;
    this.isJoined = !isCell;
  }

  /** The file and the line, for messages. */
  get place(): string {
    const { name, isConverted } = this.layout;
    return isConverted ? `${name}, record ${this.number}` : `${name}, line ${this.line}`;
  }

  /** A problem with this record, with its place. */
  locate(problem: string): string {
    return `${this.place}: ${problem}`;
  }
}
