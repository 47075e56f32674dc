// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

import { APOSTROPHE, MINUS, PLUS } from "../kernels/ascii.ts";

const STARTS_FORMULA = new Uint8Array(256);
for (const character of "=+-@\t\r") STARTS_FORMULA[character.charCodeAt(0)] = 1;

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?%?$/i;

/** Whether a cell gets an apostrophe when written. One that looks escaped gets another, so that reading undoes it. */
export function needsEscape(bytes: Buffer, start: number, end: number): boolean {
  let at = start;
  while (at < end && bytes[at] === APOSTROPHE) at++;
  if (bytes[start] === PLUS || bytes[start] === MINUS)
    return start < end && !NUMBER.test(bytes.toString("latin1", start, end));
  return at < end && STARTS_FORMULA[bytes[at]] === 1;
}

export function isEscaped(bytes: Buffer, start: number, end: number): boolean {
  return start < end && bytes[start] === APOSTROPHE && needsEscape(bytes, start + 1, end);
}

/** A workbook needs no escapes, so its cells are verbatim. But one saved from a sheet to label has them before its many mentions. */
export const withoutMentionEscape = (cell: string): string => cell.replace(/^'(?=@\w)/, "");
