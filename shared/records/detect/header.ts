import type { ReadOptions } from "../layout.ts";
import { isTextName, namedColumns, TEXT_HINT } from "./columns.ts";
import { type Row, valuesAt } from "./readings.ts";
import { filled, isLabel, isNumeric, mostly } from "./values.ts";

/** How far down a header is looked for. */
const FIRST_ROWS = 20;

/**
 * Whether the first row is unlike the rest, as a name is over numbers or labels, or like them.
 * Undefined if no column tells.
 */
export function standsOut([first, ...rest]: readonly Row[]): boolean | undefined {
  const others = rest.filter(({ cells }) => cells[0] !== first.cells[0] || cells.at(-1) !== first.cells.at(-1));
  const isTyped = (value: string): boolean =>
    /^([-+]?\d|\w\d{4}|https?:|\w{3},? \w+ \w+ \d)/.test(value) || isLabel(value);
  let votes = 0;
  for (const [column, cell] of first.cells.entries()) {
    const [value, values] = [cell.trim(), filled(valuesAt(others, column))];
    if (/^(nan?|n\/a|null|)$/i.test(value) || values.length === 0) continue;
    if (mostly(values, isTyped)) votes += isTyped(value) ? -1 : 1;
    else if (values.includes(value)) votes--;
    else if (isNumeric(value) && !values.some(isTyped)) votes += 2;
  }
  return votes === 0 ? undefined : votes > 0;
}

/** The index of the first row that names a text column and is no post, or -1. */
export function namedHeaderOf(rows: readonly Row[], { textColumn, header }: ReadOptions): number {
  return rows.slice(0, header === false ? 0 : FIRST_ROWS).findIndex(({ cells }, at) => {
    const names = cells.map((cell) => cell.trim());
    const named = textColumn === undefined ? names.find(isTextName) : names[namedColumns(names, textColumn)[0]];
    if (named === undefined) return false;
    if (header || /^text$/i.test(named)) return true;
    return (
      standsOut(rows.slice(at)) ?? (isName(named) && (at === 0 || filled(names).length > filled(rows[0].cells).length))
    );
  });
}

/** Few words, or a question as surveys have them. */
export const isName = (cell: string): boolean => /^(\S*( \S+){0,2}(?<![.!…])|.*[?:])$/.test(cell.trim());

const SURE_NAME =
  /^(id|user|name|date|time|url|title|headline|description|notes?|answers?)$|^[a-z]+(_[a-z]+|[A-Z][a-z]+)+$/;

/** Of a row that no column tells from the rest: true for names, false for a post, and undefined for a few words. */
export function readsAsHeader({ cells }: Row): boolean | undefined {
  if (!cells.every(isName)) return false;
  const isSure = (cell: string): boolean =>
    SURE_NAME.test(cell) || SURE_NAME.test(cell.toLowerCase()) || (TEXT_HINT.test(cell) && !cell.includes(" "));
  return cells.some((cell) => isSure(cell.trim())) || undefined;
}
