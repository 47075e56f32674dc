import { DELIMITERS, looseDialects, rowsOf, SAMPLE_ROWS, strictDialect } from "../records/detect/readings.ts";
import type { Dialect } from "../records/layout.ts";
import { parseLines } from "./lexicon-file.ts";

/** What a table says of each of its terms. */
export interface ValueColumn<Value> {
  /** Completes "… is not" in the message for a bad line. */
  readonly expected: string;
  /** What may head it, the surest first. */
  readonly headings: readonly RegExp[];
  valueOf(cell: string): Value | undefined;
}

export const TERM_HEADING = /^(term|word|token|phrase|item|text|seed|hashtag|emoji|emoticon|ngram)s?$/i;

/** A term of several words has its value before or after it, and one such as ";)" may hold a delimiter. */
const DIALECTS = [
  ...DELIMITERS.map((delimiter) => strictDialect("", delimiter)),
  ...looseDialects("", [" ", ",", ";"]).filter(({ columns }) => columns.length === 2),
];

/** A line at a time, since a term may be a lone quote. */
function cellsOf(line: string, dialect: Dialect): string[] {
  const [row] = rowsOf(dialect, Buffer.from(dialect.loose === undefined ? line : line.trim()));
  const cells = row?.cells.map((cell) => cell.trim()) ?? [];
  // Words on each side of a comma are more columns, not an emoticon.
  return cells.some((cell) => dialect.loose !== undefined && dialect.delimiter !== " " && /\w[,;]\w/.test(cell))
    ? []
    : cells;
}

/** Terms and their values as people save or type them: in either order, with or without a title and a header. */
export function parseTermRows<Value>(
  name: string,
  lines: readonly string[],
  column: ValueColumn<Value>,
): [term: string, value: Value][] {
  const isValue = (cell = ""): boolean => column.valueOf(cell) !== undefined;
  const isRow = (cells: string[]): boolean => cells.filter(Boolean).length > 1 && cells.some(isValue);
  const sample = lines.slice(0, SAMPLE_ROWS);
  const fits = DIALECTS.map((dialect) => sample.filter((line) => isRow(cellsOf(line, dialect))).length);
  const split = (line: string): string[] => cellsOf(line, DIALECTS[fits.indexOf(Math.max(...fits))]);
  const { header, term, value } = columnsOf(sample.map(split), column.headings, isRow, isValue);

  const read = (cells: string[]): [string, Value] | undefined => {
    const given = column.valueOf(cells[value] ?? "");
    return cells[term] && given !== undefined ? [cells[term], given] : undefined;
  };
  // A typed table may change its separator from line to line.
  const readPair = (line: string): [string, Value] | undefined =>
    DIALECTS.map((dialect) => cellsOf(line, dialect))
      .map((cells) => (cells.length === 2 && term + value === 1 ? read(cells) : undefined))
      .find(Boolean);
  // A hashtag has no blank after its sign.
  const isAside = (line: string): boolean => /^(# \D+|sep=.|[\s,;]*)$/.test(line);
  return parseLines(name, lines, column.expected, (line, index) =>
    index <= header ? null : (read(split(line)) ?? (isAside(line) ? null : readPair(line))),
  );
}

/** The index of the header, or -1, and those of the two columns. */
function columnsOf(
  rows: readonly string[][],
  headings: readonly RegExp[],
  isRow: (cells: string[]) => boolean,
  isValue: (cell?: string) => boolean,
): { header: number; term: number; value: number } {
  const first = rows.findIndex(isRow);
  for (const heading of headings) {
    for (const [header, cells] of (first < 0 ? rows : rows.slice(0, first)).entries()) {
      const term = Math.max(
        0,
        cells.findIndex((cell) => TERM_HEADING.test(cell)),
      );
      const value = cells.findIndex((cell, at) => at !== term && heading.test(cell));
      if (value >= 0 && cells[term] !== "") return { header, term, value };
    }
  }
  const valuesIn = (at: number): number => rows.filter((cells) => isValue(cells[at])).length;
  // With more columns, numbers in the first may be ids.
  const value = valuesIn(0) > valuesIn(1) && rows[first]?.filter(Boolean).length === 2 ? 0 : 1;
  return { header: -1, term: 1 - value, value };
}
