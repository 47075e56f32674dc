import { InputError, option, quote } from "../../errors.ts";
import { CELL_END } from "../../kernels/ascii.ts";
import { type Layout, NO_COLUMN, type ReadOptions, rolesBy } from "../layout.ts";
import { assignRoles, type Column, namesIn, noteColumns, textColumnOf } from "./columns.ts";
import { isName, namedHeaderOf, readsAsHeader, standsOut } from "./header.ts";
import { bodyOf, numbered, type Reading, type Row, rowsOf, valuesAt } from "./readings.ts";
import { filled, holdsKeys, isLabel, isNumeric, mostly } from "./values.ts";

/** A layout, and the bytes and lines that its header and any title above it take up. */
export interface Preamble {
  readonly layout: Layout;
  readonly bytes: number;
  readonly lines: number;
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

export function plainText(name: string, options: ReadOptions): Preamble {
  const [named] = namesIn(options);
  if (named)
    throw new InputError(
      `${name} is plain text, so it has no column ${quote(named)}. Leave that option out, or give a table or JSON.`,
    );
  const roles = rolesBy((role) => (role === "text" ? 0 : NO_COLUMN));
  return { layout: { name, format: "text", delimiter: "", columns: ["text"], kept: [], ...roles }, bytes: 0, lines: 0 };
}

/** `named` is the index of a header that names the text column, or -1. */
export function layoutOf(
  reading: Reading,
  width: number,
  named: number,
  options: ReadOptions,
  isTable: boolean,
): Preamble {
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
