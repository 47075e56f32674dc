// The ways in which lines may divide into cells.

import type { Dialect } from "../layout.ts";
import { Cells } from "../read/cells.ts";
import { RowScanner } from "../read/row-scanner.ts";
import { filled } from "./values.ts";

export const DELIMITERS = ["\t", ",", ";", "|"];
export const SAMPLE_ROWS = 100;

export interface Row {
  /** As they were saved, blanks and all. */
  readonly cells: readonly string[];
  readonly line: number;
  /** The bytes and the lines of the file up to its end. */
  readonly bytes: number;
  readonly lines: number;
  readonly isMalformed: boolean;
}

export function rowsOf(dialect: Dialect, head: Buffer, most = SAMPLE_ROWS): Row[] {
  const rows: Row[] = [];
  const cells = new Cells();
  for (const scanner = new RowScanner(dialect, head); rows.length < most && scanner.next(); ) {
    scanner.split(cells);
    const { line, lines, position, isMalformed } = scanner;
    rows.push({ cells: cells.strings(), line, lines, bytes: Math.min(position, head.length), isMalformed });
  }
  return rows;
}

/** Every quoted cell is taken for one, since the rows' width is not known yet. */
export const strictDialect = (name: string, delimiter: string): Dialect => ({
  name,
  format: "csv",
  delimiter,
  columns: [],
  quotes: "cells",
});

/** A text that may hold the delimiter, with one or two cells before it, or one after it, or one on each side. */
export function looseDialects(name: string, delimiters: readonly string[]): Dialect[] {
  return delimiters.flatMap((delimiter) =>
    [
      [3, 2],
      [3, 1],
      [2, 1],
      [2, 0],
    ].map(([width, loose]) => ({ name, format: "tsv", delimiter, columns: numbered(width), loose })),
  );
}

export const numbered = (width: number): string[] => Array.from({ length: width }, (_, at) => `column_${at + 1}`);

export const valuesAt = (rows: readonly Row[], column: number): string[] =>
  rows.map(({ cells }) => cells[column]?.trim() ?? "");

export interface Reading {
  readonly dialect: Dialect;
  readonly rows: readonly Row[];
}

/** The rows below any title, which fills the first cell alone. */
export function bodyOf({ rows }: Reading): readonly Row[] {
  const first = rows.slice(0, 20).findIndex(({ cells }) => filled(cells.slice(1)).length > 0);
  return rows.slice(Math.max(0, first));
}
