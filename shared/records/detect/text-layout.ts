import type { Dialect, Format, ReadOptions } from "../layout.ts";
import { namedHeaderOf } from "./header.ts";
import {
  bodyOf,
  DELIMITERS,
  looseDialects,
  numbered,
  type Reading,
  type Row,
  rowsOf,
  strictDialect,
  valuesAt,
} from "./readings.ts";
import { layoutOf, type Preamble, plainText } from "./table-layout.ts";
import { holdsKeys, holdsProse, isLabel, mostly, wordsPerValue } from "./values.ts";

/** Reads the layout of a table or of plain text off its first lines. `named` is the format that its name gives. */
export function textLayout(name: string, named: Format | undefined, head: Buffer, options: ReadOptions): Preamble {
  const isTable =
    named === "csv" || named === "tsv" || options.header === true || Boolean(options.textColumn ?? options.labelColumn);
  const delimiters = (options.format === "tsv" ? ["\t"] : DELIMITERS).filter(
    (delimiter) => delimiter === (named === "tsv" ? "\t" : ",") || head.includes(delimiter),
  );
  const readings =
    options.format === "text"
      ? []
      : delimiters.map((each) => readingOf(strictDialect(name, each), named, head, options));
  if (!readings[0]?.rows.length) return plainText(name, readings.length > 0 ? {} : options);

  const [headed] = readings
    .map((reading) => ({ reading, at: namedHeaderOf(reading.rows, options) }))
    .filter(({ reading, at }) => at >= 0 && (isTable || isPlainHeader(reading.rows[at], at)))
    .map(({ reading, at }) => ({ reading, at, row: reading.rows[at] }))
    .sort((a, b) => a.row.line - b.row.line || b.row.cells.length - a.row.cells.length);
  if (headed) return layoutOf(headed.reading, headed.row.cells.length, headed.at, options, isTable);

  const [table] = readings.filter((reading) => dividesWell(reading, isTable)).sort((a, b) => widthOf(b) - widthOf(a));
  const isClean =
    table &&
    mostly(
      bodyOf(table),
      ({ cells }) => cells.length === widthOf(table) && (table.rows.length >= 8 || !isProsy(cells)),
    );
  const loose = isClean
    ? undefined
    : looseDialects(name, [...delimiters, " ", "@"]).find((each) => hasKeys(each, head));
  if (loose) return layoutOf({ dialect: loose, rows: rowsOf(loose, head) }, loose.columns.length, -1, options, isTable);
  if (table && (isClean || isTable)) return layoutOf(table, widthOf(table), -1, options, isTable);
  if (!isTable) return plainText(name, options);
  const column = { ...strictDialect(name, named === "tsv" ? "\t" : ","), columns: numbered(1), loose: 0 };
  return layoutOf(readingOf(column, named, head, options), 1, -1, options, isTable);
}

/**
 * TSV has no quoting, but spreadsheets and data frames add it. If the first rows show it beyond doubt, the file is CSV
 * with tabs. Otherwise each row's quotes are judged by themselves.
 */
function readingOf(strict: Dialect, named: Format | undefined, head: Buffer, { format, quotes }: ReadOptions): Reading {
  const trusting = { ...strict, quotes: quotes ?? "cells" };
  const rows = rowsOf(trusting, head);
  const isCsv = strict.delimiter !== "\t" || format === "csv" || quotes === "cells";
  if (isCsv || rows.length === 0) return { dialect: { ...strict, quotes }, rows };
  const columns = numbered(widthOf({ dialect: strict, rows }));
  const bare = { ...strict, format: "tsv", columns, quotes } as const;
  const judged = columns.length > 1 ? rowsOf(bare, head) : rows;
  const isShown =
    named === "csv" || /^("[^"\t\n]*"\t)*"[^"\t\n]*"\r?\n/.test(head.toString("latin1", 0, rows[0].bytes));
  const isQuoted =
    (isShown || judged.some(({ line, lines }) => lines > line)) && !rows.slice(0, -1).some((row) => row.isMalformed);
  return isQuoted ? { dialect: { ...strict, quotes }, rows } : { dialect: bare, rows: judged };
}

/** The commonest number of cells in a row. */
function widthOf({ rows }: Reading): number {
  const widths = rows.map(({ cells }) => cells.length);
  const count = (width: number): number => widths.filter((each) => each === width).length;
  return [...new Set(widths)].sort((a, b) => count(b) - count(a) || b - a)[0];
}

/** A sentence's comma has a blank after it, and a table's has none. */
const isProsy = (cells: readonly string[]): boolean => cells.slice(1).some((cell) => cell.startsWith(" "));

/** A post can hold the word "text" and commas too, so in what may be plain text a header must be beyond doubt. */
const isPlainHeader = ({ cells }: Row, at: number): boolean =>
  at === 0 && cells.length > 1 && cells.every((cell) => /^(\w[\w .-]{0,30})?$/.test(cell));

/** What may be plain text is a table only if its lines hold a text and something else. */
function dividesWell(reading: Reading, isTable: boolean): boolean {
  const rows = bodyOf(reading);
  const columns = numbered(widthOf(reading)).map((_, at) => valuesAt(rows.slice(rows.length > 1 ? 1 : 0), at));
  if (columns.length < 2 || (!isTable && !mostly(reading.rows, ({ cells }) => cells.length >= columns.length)))
    return false;
  const isTab = reading.dialect.delimiter === "\t";
  if (isTable)
    return isTab || columns.some(holdsKeys) || !mostly(rows, ({ cells }) => cells.length < 2 || isProsy(cells));
  const texts = columns.filter(holdsProse).length;
  return (isTab || rows.length > 1) && (columns.some(holdsKeys) ? texts > 0 : isTab && texts === 1);
}

/** Whether an id or a label shares each line with the text. Posts too start with "2 " or "positive ", but not all. */
function hasKeys(dialect: Dialect, head: Buffer): boolean {
  const { columns, delimiter, loose } = dialect;
  return [8, undefined].every((most) => {
    const rows = rowsOf(dialect, head, most);
    const texts = valuesAt(rows, loose ?? 0);
    const isKey = (at: number): boolean => {
      const values = valuesAt(rows, at);
      if (mostly(values, (value) => /^(__label__\S+|\d{9,})$/.test(value))) return true;
      if (rows.length < 2 && delimiter !== "\t") return false;
      if (delimiter === "@") return mostly(values, isLabel);
      const isOneWord = /[;|]/.test(delimiter) && mostly(rows, ({ cells }) => at > 0 && /^\w+$/.test(cells[at] ?? ""));
      if (delimiter !== " ") return isOneWord || holdsKeys(values);
      const isSure = rows.length >= 8 || (at === 0 && mostly(texts, (text) => /^[A-Z@#]/.test(text)));
      return isSure && mostly(values, (value) => isLabel(value) || (loose !== 0 && /^-?\d$/.test(value)));
    };
    return wordsPerValue(texts) > 0 && columns.every((_, at) => at === loose || isKey(at));
  });
}
