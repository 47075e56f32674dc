// An input has one file in the posts table, so that a single write replaces all of its rows or none.
// Each shard writes row groups, S3 joins them, and a footer lists them all.

import { deserialize, serialize } from "node:v8";
import { ParquetWriter } from "hyparquet-writer";
import { hasPolarity, type Label } from "../../shared/labels.ts";
import type { Layout } from "../../shared/records/layout.ts";
import type { Column } from "../annotate/annotation-writers.ts";
import {
  columnsOf,
  type OutputPlan,
  planOutput,
  RECORD_ID,
  RECORD_NUMBER,
  WHOLE_TEXT,
} from "../annotate/output-plan.ts";
import { distinct, Outflow, rowGroupsOf } from "../annotate/parquet-output.ts";
import type { DetailSettings } from "../detail-settings.ts";
import { digestOf } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import { POSTS_COLUMNS, type PostsColumn } from "./posts-columns.ts";

type RowGroup = ParquetWriter["row_groups"][number];
type Schema = ParquetWriter["schema"];

/** Not the input's own name: Athena passes over files and folders that start with "_" or ".". */
export const postsKey = (input: string): string => `${FOLDERS.parquet}${digestOf(input)}.parquet`;

const LEADING = ["row", "id", "text"];

/** The columns from which a part is made: the leading ones, the input's others, and the results. */
export function planPosts(
  layout: Layout,
  classes: readonly Label[],
  details?: DetailSettings,
): { plan: OutputPlan; sources: number[] } {
  const columns = columnsOf(layout);
  const names = distinct(columns.map(([name]) => name));
  const others = [...columns.keys()].filter((at) => ![RECORD_ID, WHOLE_TEXT, layout.text].includes(columns[at][1]));
  return {
    plan: {
      ...planOutput("parquet", [], classes, {}, details, details ? ["targets", "sentences", "mixed"] : []),
      kept: [...LEADING, ...others.map((at) => names[at])],
    },
    sources: [RECORD_NUMBER, RECORD_ID, WHOLE_TEXT, ...others.map((at) => columns[at][1])],
  };
}

interface Origin {
  readonly file: string;
  readonly model: string;
  readonly classes: readonly Label[];
}

/** One shard's stretch of the file, and what the footer must say of it. The batches are from `annotateChunk`. */
export async function postsPart(
  plan: OutputPlan,
  batches: Column[][],
  origin: Origin,
  isFirst: boolean,
): Promise<{ bytes: Uint8Array; rowGroups?: string }> {
  const { writer, parquet } = beginPiece(isFirst);
  for await (const group of rowGroupsOf(batches)) {
    const columnData = Object.entries(postsColumnsOf(plan, group, origin)).map(([name, data]) => ({
      name,
      data,
      // They let a query skip other inputs' rows. Elsewhere they would only swell the footer.
      statistics: name === "source_file" || name === "model_id",
    }));
    await parquet.write({ columnData, rowGroupSize: group[0].length });
  }
  // JSON has no big integers.
  return { bytes: writer.take(), rowGroups: serialize(parquet.row_groups).toString("base64") };
}

/** What follows those parts, when they are put end to end. */
export async function postsFooter(parts: readonly { size: number; rowGroups?: string }[]): Promise<Uint8Array> {
  const { writer, parquet } = beginPiece(false);
  let start = 0n;
  for (const { size, rowGroups = "" } of parts) {
    for (const group of deserialize(Buffer.from(rowGroups, "base64")) as RowGroup[]) {
      move(group, start);
      parquet.row_groups.push(group);
      parquet.num_rows += group.num_rows;
    }
    start += BigInt(size);
  }
  await parquet.finish();
  return writer.take();
}

/** Only the first piece has the file's signature. Each counts its offsets from its own start. */
function beginPiece(isFirst: boolean): { writer: Outflow; parquet: ParquetWriter } {
  const writer = new Outflow();
  const parquet = new ParquetWriter({ writer, schema: SCHEMA, statisticsTruncateLength: Infinity });
  if (!isFirst) writer.offset -= writer.take().length;
  return { writer, parquet };
}

function move({ columns }: RowGroup, distance: bigint): void {
  for (const column of columns) {
    const pages = column.meta_data as NonNullable<typeof column.meta_data>;
    column.file_offset += distance;
    pages.data_page_offset += distance;
    if (pages.dictionary_page_offset !== undefined) pages.dictionary_page_offset += distance;
  }
}

function postsColumnsOf({ kept }: OutputPlan, group: Column[], origin: Origin): Record<PostsColumn, unknown[]> {
  const [rows, id, text, ...others] = group.slice(0, kept.length).map((cells) => cells.map((cell) => cell || null));
  const keys = kept.slice(LEADING.length);
  // By place, in the order of `planOutput`, since a class may be named like any other field.
  const { classes } = origin;
  const [label, ...results] = group.slice(kept.length);
  const nulls = rows.map(() => null);
  const [score, ...byClass] = hasPolarity(classes) ? results : [nulls, ...results];
  const [coverage, error, language, targets = nulls, sentences = nulls, mixed = nulls] = byClass.slice(classes.length);
  const probabilityOf = (name: Label): Column => (classes.includes(name) ? byClass[classes.indexOf(name)] : nulls);
  return {
    id,
    text,
    label,
    score,
    positive: probabilityOf("positive"),
    negative: probabilityOf("negative"),
    neutral: probabilityOf("neutral"),
    coverage,
    language,
    error,
    model_id: rows.map(() => origin.model),
    source_file: rows.map(() => origin.file),
    source_row: rows.map((row) => BigInt(row as string)),
    source_columns: rows.map((_, row) => keys.map((key, at) => ({ key, value: others[at][row] }))),
    probabilities: byClass[0].map((first, row) =>
      first === null ? null : classes.map((key, k) => ({ key, value: byClass[k][row] })),
    ),
    targets,
    sentences,
    mixed,
  };
}

const STRING = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const mapOf = (name: string, value: typeof STRING | { type: "DOUBLE" }): Schema => [
  { name, repetition_type: "OPTIONAL", converted_type: "MAP", num_children: 1 },
  { name: "key_value", repetition_type: "REPEATED", num_children: 2 },
  { name: "key", repetition_type: "REQUIRED", ...STRING },
  { name: "value", repetition_type: "OPTIONAL", ...value },
];
const ELEMENTS: Record<(typeof POSTS_COLUMNS)[PostsColumn], (name: string) => Schema> = {
  string: (name) => [{ name, repetition_type: "OPTIONAL", ...STRING }],
  double: (name) => [{ name, repetition_type: "OPTIONAL", type: "DOUBLE" }],
  boolean: (name) => [{ name, repetition_type: "OPTIONAL", type: "BOOLEAN" }],
  bigint: (name) => [{ name, repetition_type: "OPTIONAL", type: "INT64" }],
  "map<string,string>": (name) => mapOf(name, STRING),
  "map<string,double>": (name) => mapOf(name, { type: "DOUBLE" }),
};
const SCHEMA: Schema = [
  { name: "root", num_children: Object.keys(POSTS_COLUMNS).length },
  ...Object.entries(POSTS_COLUMNS).flatMap(([name, type]) => ELEMENTS[type](name)),
];
