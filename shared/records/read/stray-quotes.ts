import type { Dialect } from "../layout.ts";

/** A comma of prose has a blank or the line's end after it, or is inside a number. */
const TIGHT_DELIMITER = /[,;|\t](?![ \r]|$|\d{3}\b)/;
/** A hundred lines that could be rows are beyond chance, and so are four delimiters that prose would not have. */
const [BEYOND_CHANCE, TIGHT_WEIGHT] = [100, 25];

/**
 * Whether the well-formed quotes of a row enclose its cells, or are stray ones with rows between them.
 * Undefined if it could be either. CSV leans to the first reading, and TSV to the second.
 */
export function judgeQuotes(row: string, dialect: Dialect, hasDoubledQuotes: boolean): Dialect["quotes"] {
  const { format, delimiter, columns, loose } = dialect;
  const lines = row.split("\n").filter((line) => line.trim() !== "");
  const hasIds = /^\d/.test(row);
  const rowlike = lines.filter((line) => {
    const surplus = line.split(delimiter).length - columns.length;
    return (surplus === 0 || (surplus > 0 && loose !== undefined)) && (!hasIds || /^\d/.test(line));
  });
  if (format === "tsv" && rowlike.length > lines.length / 2) {
    if (lines.length === 1) return hasDoubledQuotes ? "cells" : "text";
    return columns.length > 1 ? "text" : undefined;
  }
  if (rowlike.length < Math.max(2, 0.8 * lines.length)) return "cells";
  const tight = rowlike.filter((line) => TIGHT_DELIMITER.test(line)).length * (columns.length - 1);
  return rowlike.length + TIGHT_WEIGHT * tight < BEYOND_CHANCE ? "cells" : undefined;
}
