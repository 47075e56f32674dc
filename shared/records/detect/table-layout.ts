import { InputError, option, quote } from "../../errors.ts";
import { CELL_END } from "../../kernels/ascii.ts";
import { type Dialect, type Format, type Layout, NO_COLUMN, type ReadOptions, rolesBy } from "../layout.ts";
import { assignRoles, type Column, namesIn, noteColumns, textColumnOf } from "./columns.ts";
import { isName, namedHeaderOf, readsAsHeader, standsOut } from "./header.ts";
import { DELIMITERS, looseDialects, numbered, type Row, rowsOf, strictDialect, valuesAt } from "./readings.ts";
import { filled, holdsKeys, holdsProse, isLabel, isNumeric, mostly, wordsPerValue } from "./values.ts";

/** A layout, and the bytes and lines that its header and any title above it take up. */
export interface Preamble {
  readonly layout: Layout;
  readonly bytes: number;
  readonly lines: number;
}

interface Reading {
  readonly dialect: Dialect;
  readonly rows: readonly Row[];
}

export function packedLayout(name: string, head: Buffer, options: ReadOptions): Preamble {
  const dialect = { name, format: "packed", delimiter: String.fromCharCode(CELL_END), columns: [] } as const;
  // Each cell has an ending, so an empty one seems to follow the last.
  const rows = rowsOf(dialect, head).map((row) => ({ ...row, cells: row.cells.slice(0, -1) }));
  if (rows.length === 0) return { ...plainText(name, {}), bytes: head.length };
  // A stray cell far to the right adds no columns.
  const width = Math.max(
    1,
    ...rows.map(({ cells }) => (filled(cells).length > 1 || cells.length < 9 ? cells.length : 0)),
  );
  return layoutOf({ dialect, rows }, width, options.header ? 0 : namedHeaderOf(rows, options), options, true);
}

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

/** The rows below any title, which fills the first cell alone. */
function bodyOf({ rows }: Reading): readonly Row[] {
  const first = rows.slice(0, 20).findIndex(({ cells }) => filled(cells.slice(1)).length > 0);
  return rows.slice(Math.max(0, first));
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

function plainText(name: string, options: ReadOptions): Preamble {
  const [named] = namesIn(options);
  if (named)
    throw new InputError(
      `${name} is plain text, so it has no column ${quote(named)}. Leave that option out, or give a table or JSON.`,
    );
  const roles = rolesBy((role) => (role === "text" ? 0 : NO_COLUMN));
  return { layout: { name, format: "text", delimiter: "", columns: ["text"], kept: [], ...roles }, bytes: 0, lines: 0 };
}

/** `named` is the index of a header that names the text column, or -1. */
function layoutOf(reading: Reading, width: number, named: number, options: ReadOptions, isTable: boolean): Preamble {
  const { dialect } = reading;
  const { name, loose } = dialect;
  const body = named >= 0 ? reading.rows.slice(named) : width > 1 ? bodyOf(reading) : reading.rows;
  const hasHeader = named >= 0 || (options.header ?? isHeader(name, body, isTable, options));
  const [header] = hasHeader ? body : [];
  const rows = header ? body.slice(1) : reading.rows;
  const values = numbered(width).map((_, at) => valuesAt(rows, at));
  const given = values.map((_, at) => header?.cells[at]?.trim() ?? "");
  if (given.some((cell) => cell.includes("\ufffd")))
    throw new InputError(`${name} is not UTF-8. Give ${option("encoding")}.`);
  const known = header ? { columns: given } : isSentiment140(rows[0]) ? SENTIMENT140 : { columns: numbered(width) };
  const sample: Column[] = known.columns.map((column, at) => ({ name: column, values: values[at] }));
  const others = [...values.keys()].filter((at) => !holdsKeys(values[at]));
  const sole = loose ?? (header || others.length !== 1 ? undefined : others[0]);
  // The user may have taken the first post for a header.
  const quoted = header
    ? -1
    : rows[0].cells.findIndex((cell) => cell.trim() === options.textColumn && !isNumeric(cell));
  const text =
    quoted >= 0
      ? quoted
      : options.textColumn === undefined && sole !== undefined
        ? sole
        : textColumnOf(name, sample, options);
  const roles = assignRoles(name, sample, text, header ? options : { ...keysOf(sample, text), ...options });
  const roleAt = (at: number): string | undefined =>
    (["id", "label", "text"] as const).findLast((role) => roles[role] === at);
  const columns =
    header || "classNames" in known ? known.columns : known.columns.map((column, at) => roleAt(at) ?? column);
  const layout = { ...dialect, ...known, columns, hasHeader, ...roles };
  if (!header)
    options.onNote?.(
      `${name} has no header, so line ${rows[0].line} is a post. If it is a header, give ${option("header", true)}.`,
    );
  noteColumns(layout, options, known.columns[text]);
  return { layout, bytes: header?.bytes ?? 0, lines: header?.lines ?? 0 };
}

function isHeader(name: string, rows: readonly Row[], isTable: boolean, { textColumn }: ReadOptions): boolean {
  const { cells, line } = rows[0];
  const isNamed = textColumn !== undefined && cells.some((cell) => cell.trim() === textColumn && !isName(cell));
  const answer = standsOut(rows) ?? (isNamed ? undefined : readsAsHeader(rows[0]));
  if (answer !== undefined || !isTable) return answer ?? false;
  throw new InputError(
    `${name}, line ${line}: ${quote(cells.join(", "))} may be a header or a post. Give ${option("header", true)} or ${option("header", false)}.`,
  );
}

/** With no names to go by, the id is a long or a running number, and the label the one column that has few values. */
function keysOf(sample: readonly Column[], text: number): Pick<ReadOptions, "idColumn" | "labelColumn"> {
  const keys = sample.filter(({ values }, at) => at !== text && holdsKeys(filled(values)));
  const isId = ({ values }: Column): boolean =>
    mostly(values, (value) => /^\d{3,}$/.test(value)) ||
    (values.length > 5 && values.every((value, row) => +value === +values[0] + row));
  const classes = keys.filter(
    (column) => !isId(column) && mostly(filled(column.values), (value) => /^(-?\d(\.0)?|\D+)$/.test(value)),
  );
  const label =
    keys.find(({ values }) => mostly(filled(values), isLabel)) ?? (classes.length === 1 ? classes[0] : undefined);
  return { idColumn: keys.find(isId)?.name, labelColumn: label?.name };
}

const isSentiment140 = ({ cells }: Row): boolean =>
  cells.length === 6 && /^[024],\d+,\w{3} \w{3} \d\d [\d:]{8} \w+ \d{4},/.test(cells.join());

/** Go, Bhayani and Huang's files. */
const SENTIMENT140 = {
  columns: ["polarity", "id", "date", "query", "user", "text"],
  classNames: ["negative", "", "neutral", "", "positive"],
};
