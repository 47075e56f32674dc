import type { Label } from "../../shared/labels.ts";
import { hasPolarity } from "../../shared/labels.ts";
import { asBuffer } from "../../shared/records/byte-streams.ts";
import { isTable, type Layout, NO_COLUMN } from "../../shared/records/layout.ts";
import type { WriteOptions } from "../../shared/records/write/byte-writer.ts";
import { tableBytes } from "../../shared/records/write/table-bytes.ts";
import type { DetailSettings } from "../detail-settings.ts";
import { DETAIL_COLUMNS, type DetailField, detailFieldsOf } from "./detail-columns.ts";

export const OUTPUT_FORMATS = ["jsonl", "csv", "tsv", "parquet"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Stand among a table's sources for the record's id or else its number, for its number, and for its whole text. */
export const [RECORD_ID, RECORD_NUMBER, WHOLE_TEXT] = [-2, -3, -4];

export interface AddedColumn {
  readonly name: string;
  readonly type: "STRING" | "DOUBLE" | "BOOLEAN";
}

/** What annotated output looks like. It is plain data, so that every worker writes the same columns. */
export interface OutputPlan extends WriteOptions {
  readonly format: OutputFormat;
  /** A table's columns that come from the input. */
  readonly kept: readonly string[];
  /** The columns that it gains: the label, the verdict's numbers, the error, the language and the details. */
  readonly added: readonly AddedColumn[];
  /** How many of those are the verdict's numbers. */
  readonly numberCount: number;
  readonly detailFields: readonly DetailField[];
  /** In any format, what each record gains beyond its verdict. */
  readonly details?: DetailSettings;
  /** Each class's name as a cell of a table. */
  readonly labelCells: readonly string[];
}

/** Every record is written with its id and its text, so keeping those adds nothing. */
export const besideIdAndText = (kept: Layout["kept"]): Layout["kept"] =>
  kept.filter(([name]) => name !== "id" && name !== "text");

/** An output's columns by name, each with the cell that fills it. Other inputs than tables give an id and a text. */
export function columnsOf(layout: Layout): (readonly [name: string, source: number])[] {
  if (isTable(layout)) return layout.columns.map((name, at) => [name, at]);
  return [["id", RECORD_ID], ["text", WHOLE_TEXT], ...besideIdAndText(layout.kept)];
}

const OWN_FIELD = /^(label|score|coverage|error|language)$/i;

/** Several inputs' columns are matched by name. */
export function planOutput(
  format: OutputFormat,
  layouts: readonly Layout[],
  classes: readonly Label[],
  { verbatim }: WriteOptions = {},
  details?: DetailSettings,
  detailFields = detailFieldsOf(details, hasPolarity(classes)),
): OutputPlan {
  const kept = [...new Map(layouts.flatMap((layout) => keyed(columnsOf(layout).map(([name]) => name)))).values()];
  const taken = new Set(kept.map((name) => name.toLowerCase()));
  const isOwnField = (label: Label): boolean =>
    OWN_FIELD.test(label) || detailFields.includes(label.toLowerCase() as DetailField);
  const probabilities = classes.map((label) => (isOwnField(label) ? `${label}_probability` : label));
  const numbers = [...(hasPolarity(classes) ? ["score"] : []), ...probabilities, "coverage"];
  const fields: AddedColumn[] = [
    { name: "label", type: "STRING" },
    ...numbers.map((name) => ({ name, type: "DOUBLE" as const })),
    { name: "error", type: "STRING" },
    { name: "language", type: "STRING" },
    ...detailFields.map((name) => ({ name, type: DETAIL_COLUMNS[name].type })),
  ];
  const rows = tableBytes(
    classes.map((label) => [label]),
    format === "tsv" ? "tsv" : "csv",
    { verbatim },
  );
  const labelCells = asBuffer(rows).toString().split("\n", classes.length);
  for (let attempt = 1; ; attempt++) {
    const prefix = attempt === 1 ? "sentiment" : `sentiment${attempt}`;
    const added = fields.map(({ name, type }) => ({ name: `${prefix}_${name}`, type }));
    if (!added.some(({ name }) => taken.has(name.toLowerCase())))
      return { format, kept, added, numberCount: numbers.length, detailFields, details, labelCells, verbatim };
  }
}

/** For each kept column, what fills it from this layout, or NO_COLUMN. */
export function sourcesOf({ kept }: OutputPlan, layout: Layout): number[] {
  const columns = columnsOf(layout);
  const sources = new Map(keyed(columns.map(([name]) => name)).map(([key], at) => [key, columns[at][1]]));
  return keyed(kept).map(([key]) => sources.get(key) ?? NO_COLUMN);
}

/** The second column of a name matches another table's second. */
function keyed(names: readonly string[]): [key: string, name: string][] {
  const counts = new Map<string, number>();
  return names.map((name) => [`${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)} ${name}`, name]);
}
