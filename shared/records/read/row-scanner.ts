import { InputError, option } from "../../errors.ts";
import { BLANK, NEWLINE, QUOTE, RETURN, ROW_END, TAB } from "../../kernels/ascii.ts";
import { LIMITS } from "../../limits.ts";
import { isEscaped } from "../formula.ts";
import { type Dialect, isTable } from "../layout.ts";
import { Finder, placesOf } from "./byte-search.ts";
import type { Cells } from "./cells.ts";
import { judgeQuotes } from "./stray-quotes.ts";

const NEEDS_MORE = -1;
const MALFORMED = -2;

export const rowEndOf = ({ format }: Pick<Dialect, "format">): number => (format === "packed" ? ROW_END : NEWLINE);

/**
 * The one source of rows and cells. It passes over empty rows. A row is a line, but a quoted cell may hold line breaks.
 * Finding a layout, cutting a file into chunks and reading a chunk all use it, so they agree on every row.
 */
export class RowScanner {
  /** The current row, without its line ending, and its first line. */
  start = 0;
  end = 0;
  line = 0;
  /** A quoted cell of CSV was never closed. The row is then its first line alone, so that no later row is lost. */
  isMalformed = false;
  /** Where the unread bytes start, and the lines before them. */
  position = 0;
  lines: number;
  /** Given to a scanner of the same bytes, their places spare it the search. */
  readonly lineEnds: Finder;

  private readonly dialect: Dialect;
  private readonly bytes: Buffer;
  private readonly isWhole: boolean;
  private readonly delimiter: number;
  private readonly isOneCell: boolean;
  /** CSV or TSV, which may have quotes and escaped formulas. */
  private readonly isTyped: boolean;
  /** Where each of the row's quoted cells ends. */
  private readonly closings: number[] = [];
  /** Those that ended no cell after all. A later row that reaches one would only repeat the same long search. */
  private readonly deadEnds = new Set<number>();
  private quoted = 0;
  private hasDoubledQuotes = false;
  private readonly quotes: Finder;
  private delimiters?: Finder;

  /** Unless `isWhole`, more bytes may follow, and a row that could go on is left unread. */
  constructor(dialect: Dialect, bytes: Buffer, isWhole = true, linesBefore = 0, lineEnds?: Int32Array) {
    this.lineEnds = new Finder(lineEnds ?? placesOf(bytes, rowEndOf(dialect)));
    this.dialect = dialect;
    this.bytes = bytes;
    this.isWhole = isWhole;
    this.lines = linesBefore;
    this.delimiter = isTable(dialect) ? dialect.delimiter.charCodeAt(0) : BLANK;
    this.isOneCell = dialect.format === "text";
    this.isTyped = dialect.format === "csv" || dialect.format === "tsv";
    const hasQuotes = this.isTyped && dialect.quotes !== "text";
    this.quotes = new Finder(hasQuotes ? placesOf(bytes, QUOTE) : Int32Array.of(bytes.length));
  }

  next(): boolean {
    const { bytes, lineEnds } = this;
    while (this.position < bytes.length) {
      const start = this.position;
      const lineEnd = lineEnds.from(start);
      this.quoted = 0;
      let end = this.quotes.from(start) < lineEnd ? this.quotedRowEnd(start, lineEnd) : lineEnd;
      if (end === NEEDS_MORE || (end === bytes.length && !this.isWhole)) return false;
      this.isMalformed = end === MALFORMED && this.dialect.format === "csv";
      if (this.quoted > 0 && (end === MALFORMED || !this.quotesEncloseCells(start, lineEnd, end))) {
        if (lineEnd === bytes.length && !this.isWhole) return false;
        end = lineEnd;
        while (this.quoted > 0) this.deadEnds.add(this.closings[--this.quoted]);
      }
      this.line = ++this.lines;
      for (let at = lineEnd; at < end; at = lineEnds.from(at + 1)) this.lines++;
      this.position = end + 1;
      while (end > start && bytes[end - 1] === RETURN) end--;
      this.start = start;
      this.end = end;
      if (!this.isEmpty(start, end)) return true;
    }
    return false;
  }

  /** Fills `cells` from the current row. */
  split(cells: Cells): void {
    const { bytes, start, end, dialect } = this;
    cells.clear(bytes);
    if (this.isOneCell) cells.push(start, end);
    else {
      this.delimiters ??= new Finder(placesOf(bytes, this.delimiter));
      for (let at = start, quoted = 0; at <= end; ) {
        const closing = quoted < this.quoted && bytes[at] === QUOTE ? this.closings[quoted++] : -1;
        const delimiter = this.delimiters.from(Math.max(at, closing));
        if (closing < 0) cells.push(at, Math.min(delimiter, end));
        else cells.push(at + 1, closing);
        at = delimiter + 1;
      }
    }
    if (!this.isTyped) return;
    const surplus = cells.count - dialect.columns.length;
    if (dialect.loose !== undefined && surplus > 0) cells.merge(dialect.loose, surplus);
    if (this.quoted > 0 && this.hasDoubledQuotes) {
      const isQuoted = (index: number): boolean => bytes[cells.starts[index] - 1] === QUOTE;
      cells.setStrings(cells.strings().map((cell, index) => (isQuoted(index) ? cell.replaceAll('""', '"') : cell)));
    }
    for (let index = 0; index < cells.count; index++) {
      if (isEscaped(cells.bytes, cells.starts[index], cells.ends[index])) cells.starts[index]++;
    }
  }

  /** A quote opens a cell only at the cell's start; elsewhere it is an ordinary character. */
  private quotedRowEnd(start: number, firstLineEnd: number): number {
    const { bytes, delimiter, quotes } = this;
    let lineEnd = firstLineEnd;
    this.hasDoubledQuotes = false;
    for (let at = quotes.from(start); at < lineEnd; at = quotes.from(at + 1)) {
      if (at > start && bytes[at - 1] !== delimiter) continue;
      for (at = quotes.from(at + 1); at + 1 < bytes.length && bytes[at + 1] === QUOTE; ) {
        this.hasDoubledQuotes = true;
        at = quotes.from(at + 2);
      }
      this.closings[this.quoted++] = at;
      if (at - start > LIMITS.recordBytes || (at > lineEnd && this.deadEnds.has(at))) return MALFORMED;
      if (at === bytes.length) return this.isWhole ? MALFORMED : NEEDS_MORE;
      if (at > lineEnd) lineEnd = this.lineEnds.from(at);
      let after = at + 1;
      while (after < lineEnd && bytes[after] !== delimiter && (bytes[after] === BLANK || bytes[after] === RETURN))
        after++;
      if (after < lineEnd && bytes[after] !== delimiter) return MALFORMED;
    }
    return lineEnd;
  }

  private quotesEncloseCells(start: number, lineEnd: number, end: number): boolean {
    const { dialect } = this;
    const isSure = end === lineEnd && (dialect.format === "csv" || this.hasDoubledQuotes);
    const meaning = dialect.quotes ?? (isSure ? "cells" : judgeQuotes(this.bytes, start, end, dialect));
    if (meaning) return meaning === "cells";
    throw new InputError(
      `${dialect.name}, line ${this.lines + 1}: A quoted cell runs on over lines that look like rows. Close the quote ` +
        `on that line. Or give ${option("quotes", "text")} if quotes are ordinary characters, or ${option("quotes", "cells")} if it is one cell.`,
    );
  }

  private isEmpty(start: number, end: number): boolean {
    const { bytes, delimiter, quoted } = this;
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte !== BLANK && byte !== TAB && byte !== delimiter && !(quoted > 0 && byte === QUOTE)) return false;
    }
    return true;
  }
}
