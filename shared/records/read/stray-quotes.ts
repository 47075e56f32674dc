import { NEWLINE } from "../../kernels/ascii.ts";
import type { Dialect } from "../layout.ts";

/** A comma of prose has a blank or the line's end after it, or is inside a number. */
const TIGHT_DELIMITER = /[,;|\t](?![ \r]|$|\d{3}\b)/;
/** A hundred lines that could be rows are beyond chance, and so are four delimiters that prose would not have. */
const [BEYOND_CHANCE, TIGHT_WEIGHT] = [100, 25];

const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;

/**
 * Whether the well-formed quotes of a row enclose its cells, or are stray ones with rows between them.
 * Undefined if it could be either. CSV leans to the first reading, and TSV to the second.
 */
export function judgeQuotes(bytes: Buffer, start: number, end: number, dialect: Dialect): Dialect["quotes"] {
  const { format, columns, loose } = dialect;
  const delimiter = dialect.delimiter.charCodeAt(0);
  let lines = 0;
  let rowlike = 0;
  let tight = 0;
  for (let at = start, lineStart = start, cells = 1; at <= end; at++) {
    if (bytes[at] === delimiter) cells++;
    if (at < end && bytes[at] !== NEWLINE) continue;
    const fits = cells === columns.length || (cells > columns.length && loose !== undefined);
    if (at - lineStart > 1) lines++;
    // Where the row starts with an id or a date, so do the others.
    if (fits && at - lineStart > 1 && (isDigit(bytes[lineStart]) || !isDigit(bytes[start]))) {
      if (rowlike++ === 0 || TIGHT_DELIMITER.test(bytes.toString("latin1", lineStart, at))) tight++;
    }
    lineStart = at + 1;
    cells = 1;
  }
  if (format === "tsv" && rowlike > lines / 2) return lines === 1 || columns.length > 1 ? "text" : undefined;
  const evidence = rowlike + (tight > 1 ? TIGHT_WEIGHT * tight * (columns.length - 1) : 0);
  return rowlike < 0.8 * lines || evidence < BEYOND_CHANCE ? "cells" : undefined;
}
