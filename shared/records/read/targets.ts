import { InputError, quote } from "../../errors.ts";
import type { Target } from "../../labels.ts";
import { unescaped } from "./escapes.ts";
import type { FileRecord } from "./file-record.ts";

/** Whom or what a record is about, if its file has a column for that. It is empty if the record names none. */
export function ownTargetOf({ cells, layout }: FileRecord): string | undefined {
  return layout.target >= 0 ? unescaped(cells.string(layout.target)) : undefined;
}

/** The phrase that a term-level record is about: its `start` and `end`, or else its `term`. */
export function targetOf({ cells, layout }: FileRecord): Target | undefined {
  if (cells.isEmpty(layout.spanStart) && cells.isEmpty(layout.spanEnd))
    return unescaped(cells.string(layout.term)) || undefined;
  const index = (column: number, name: string): number => {
    const cell = cells.string(column).trim();
    // A data frame writes 3.0 where the column has a gap.
    if (/^\d{1,9}([.,]0+)?$/.test(cell)) return Number.parseInt(cell, 10);
    throw new InputError(`The ${name} is ${quote(cell)}. Give a token's index: a whole number from 0.`);
  };
  return { start: index(layout.spanStart, "start"), end: index(layout.spanEnd, "end") };
}
