import type { ByteStream } from "../byte-streams.ts";
import { withoutMentionEscape } from "../formula.ts";
import { inBatches } from "./source.ts";
import { elementsOf, type XmlElement } from "./xml.ts";

/** What a sheet's cells refer to. */
export interface CellTables {
  readonly strings: readonly string[];
  /** By style. */
  readonly isDate: readonly boolean[];
  readonly is1904: boolean;
}

/** Columns past these close up, in the order of their first use, so that a stray cell does not cost its distance. */
const NEAR_COLUMNS = 256;
const MOST_COLUMNS = 16_384;
const DAY_MS = 86_400_000;

/** The rows that are not empty, each up to its last value. */
export function sheetRows(bytes: ByteStream, tables: CellTables): AsyncIterable<string[][]> {
  const farPlaces = new Map<number, number>();
  let [row, column]: [string[], number] = [[], -1];
  function* rowsEndedBy(elements: XmlElement[]): Iterable<string[]> {
    for (const element of elements) {
      if (element.tag === "row") {
        if (row.length > 0) yield row;
        [row, column] = [[], -1];
        continue;
      }
      column = element.attributes.r ? columnOf(element.attributes.r) : column + 1;
      if (column < 0 || column >= MOST_COLUMNS) throw new Error("a cell is outside its sheet");
      const cell = cellOf(element, tables);
      if (cell === "") continue;
      if (column >= NEAR_COLUMNS && !farPlaces.has(column)) farPlaces.set(column, NEAR_COLUMNS + farPlaces.size);
      const place = farPlaces.get(column) ?? column;
      while (row.length < place) row.push("");
      row[place] = withoutMentionEscape(cell);
    }
  }
  return inBatches(elementsOf(bytes, ["c", "row"]), rowsEndedBy);
}

/** From 0, of a reference such as AB12. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = 26 * column + (reference.charCodeAt(at) & 31);
  return column - 1;
}

function cellOf({ attributes: { t: type = "n", s: style = "0" }, text }: XmlElement, tables: CellTables): string {
  if (text === "" || type === "e") return "";
  if (type === "b") return String(text === "1" || text === "true");
  if (type === "s") {
    const shared = tables.strings[Number(text)];
    if (shared === undefined) throw new Error("a cell's text is missing");
    return shared;
  }
  if (type !== "n" || !tables.isDate[Number(style)]) return unescaped(text);
  const dayZero = tables.is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  // Excel's times have no zone, so none is written.
  return new Date(dayZero + Math.round(Number(text) * DAY_MS)).toJSON()?.replace(/(\.000)?Z$/, "") ?? text;
}

export function unescaped(text: string): string {
  return text.replace(/_x([0-9a-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

/** By its code, without literal text and [colours], or else by the built-in ids of ECMA-376, 18.8.30. */
export function isDateFormat(id: number, code?: string): boolean {
  if (code !== undefined) return /[dmyhs]/i.test(code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ""));
  const isIn = (first: number, last: number): boolean => id >= first && id <= last;
  return isIn(14, 22) || isIn(27, 36) || isIn(45, 47) || isIn(50, 58) || isIn(71, 81);
}
