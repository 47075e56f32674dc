import { InputError, listed, quote } from "../../errors.ts";
import { LABELS, type Label } from "../../labels.ts";
import { hashBytes } from "../../tables/hash.ts";
import { type Layout, NO_COLUMN } from "../layout.ts";
import type { FileRecord } from "./file-record.ts";

/** A data frame writes the label 1 as 1.0. */
const plain = (spelling: string): string =>
  spelling
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^__label__|\.0*$/g, "");

/** The meaning of a label whose rows are passed over. */
export const SKIP = "skip";
type Meaning = Label | typeof SKIP;

const USUAL_SPELLINGS: ReadonlyMap<string, Label> = new Map(
  LABELS.flatMap((label) => [[label, label] as const, [label.slice(0, 3), label] as const]),
);
/** How people, R and pandas leave a row that has no label yet. */
const NO_LABEL = ["", "na", "n/a", "nan", "null"].map((spelling) => [spelling, SKIP] as const);
const MEANINGS = `${LABELS.join(", ")} or ${SKIP}`;

export const labelNamed = (spelling: string): Label | undefined =>
  spelling.length < 30 ? USUAL_SPELLINGS.get(plain(spelling)) : undefined;

export function requireLabels({ name, label, columns, format }: Layout): void {
  if (label !== NO_COLUMN) return;
  const found = format === "text" ? "It is plain text." : `Its columns are ${listed(columns)}.`;
  throw new InputError(`${name} has no label column. ${found} Name one with --label-column.`);
}

/** Reads labels as people write them. Numbers mean different things in different data, so they need a map. */
export class LabelReader {
  private readonly spellings = new Map<string, Meaning>([...USUAL_SPELLINGS, ...NO_LABEL]);
  /** By the hash of a cell, so that a label is decoded once and not once a row. */
  private readonly seen = new Map<number, Meaning>();
  private classNames?: readonly string[];

  constructor(labelMap?: string) {
    for (const pair of labelMap?.split(",") ?? []) {
      const [spelling, given = ""] = pair.split("=").map(plain);
      const meaning = given === SKIP ? SKIP : labelNamed(given);
      if (!meaning)
        throw new InputError(`${quote(pair)} is not a label, "=" and one of ${MEANINGS}. Mend --label-map.`);
      this.spellings.set(spelling, meaning);
    }
  }

  /** Undefined if the cell holds no known label. */
  read(record: FileRecord): Meaning | undefined {
    const { cells, layout } = record;
    const { label: column, classNames } = layout;
    if (classNames !== this.classNames) this.seen.clear();
    this.classNames = classNames;
    // Thirty bits, which V8 keeps unboxed.
    const hash = cells.isEmpty(column) ? 0 : hashBytes(cells.bytes, cells.starts[column], cells.ends[column]) >> 2;
    let meaning = this.seen.get(hash);
    if (!meaning) {
      meaning = this.spellings.get(plain(cells.string(column))) ?? this.spellings.get(plain(nameOf(record)));
      if (meaning) this.seen.set(hash, meaning);
    }
    return meaning;
  }

  /** An unknown label stops the work, since skipping its rows could drop a whole class. */
  require(record: FileRecord): Meaning {
    const meaning = this.read(record);
    if (meaning) return meaning;
    throw new InputError(record.locate(describeUnknownLabel(record)));
  }
}

/** The label as the file names it. Hugging Face gives -1 to a row that has none. */
function nameOf({ cells, layout: { label, classNames } }: FileRecord): string {
  const cell = cells.string(label).trim();
  return classNames && cell === "-1" ? "" : classNames?.[Number(cell)] || cell;
}

export function describeUnknownLabel(record: FileRecord): string {
  const name = quote(nameOf(record));
  return `${name} is not a label. Say what it means with --label-map ${name.slice(0, -1)}=MEANING", which is ${MEANINGS}.`;
}
