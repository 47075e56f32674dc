import { InputError, listed, option, quote } from "../../errors.ts";
import { areSentiments, checkClasses, LABELS, type Label, plainLabel } from "../../labels.ts";
import { hashBytes } from "../../tables/hash.ts";
import { type Layout, NO_COLUMN, type ReadOptions } from "../layout.ts";
import type { FileRecord } from "./file-record.ts";

/** The meaning of a label whose rows are passed over. */
export const SKIP = null;
type Meaning = Label | typeof SKIP;

const USUAL_SPELLINGS: ReadonlyMap<string, Label> = new Map(
  LABELS.flatMap((label) => [[label, label] as const, [label.slice(0, 3), label] as const]),
);
/** How people, R and pandas leave a row that has no label yet. */
const NO_LABEL = ["", "na", "n/a", "nan", "null"].map((spelling) => [spelling, SKIP] as const);

export const labelNamed = (spelling: string): Label | undefined =>
  spelling.length < 30 ? USUAL_SPELLINGS.get(plainLabel(spelling)) : undefined;

export function requireLabels({ name, label, columns, format }: Layout): void {
  if (label !== NO_COLUMN) return;
  const found = format === "text" ? "It is plain text." : `Its columns are ${listed(columns)}.`;
  throw new InputError(`${name} has no label column. ${found} Name one with ${option("labelColumn")}.`);
}

/** Reads labels as people write them. Numbers mean different things in different data, so they need a map. */
export class LabelReader {
  private readonly classes: readonly Label[];
  private readonly spellings: Map<string, Meaning>;
  /** By the hash of a cell, so that a label is decoded once and not once a row. */
  private readonly seen = new Map<number, Meaning>();
  private classNames?: readonly string[];

  constructor({ labelMap, classes: given }: Pick<ReadOptions, "labelMap" | "classes"> = {}) {
    this.classes = given ? checkClasses(given) : LABELS;
    const named = [
      ...[...USUAL_SPELLINGS].filter(([, label]) => this.classes.includes(label)),
      ...this.classes.map((name) => [plainLabel(name), name] as const),
    ];
    const meanings = new Map<string, Meaning>([["skip", SKIP], ...named]);
    this.spellings = new Map<string, Meaning>([...NO_LABEL, ...named]);
    for (const pair of labelMap?.split(",") ?? []) {
      const [spelling, name = ""] = pair.split("=").map(plainLabel);
      const meaning = meanings.get(name);
      if (meaning === undefined)
        throw new InputError(`${quote(pair)} is not a label, "=" and ${this.meanings}. Mend ${option("labelMap")}.`);
      this.spellings.set(spelling, meaning);
    }
  }

  private get meanings(): string {
    return `${this.classes.join(", ")} or skip`;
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
    if (meaning === undefined) {
      const spelling = plainLabel(cells.string(column));
      meaning = this.spellings.get(this.spellings.has(spelling) ? spelling : plainLabel(nameOf(record)));
      if (meaning !== undefined) this.seen.set(hash, meaning);
    }
    return meaning;
  }

  /** An unknown label stops the work, since skipping its rows could drop a whole class. */
  require(record: FileRecord): Meaning {
    const meaning = this.read(record);
    if (meaning !== undefined) return meaning;
    throw new InputError(record.locate(this.describeUnknown(record)));
  }

  describeUnknown(record: FileRecord): string {
    const name = nameOf(record);
    const map = option("labelMap", `${name.slice(0, 60)}=MEANING`);
    const list = `${areSentiments(this.classes) ? "name your own classes with" : "add it to"} ${option("classes")}`;
    return `${quote(name)} is not a label. Say what it means with ${map}, which is ${this.meanings}, or ${list}.`;
  }
}

/** The label as the file names it. Hugging Face gives -1 to a row that has none. */
function nameOf({ cells, layout: { label, classNames } }: FileRecord): string {
  const cell = cells.string(label).trim();
  return classNames && cell === "-1" ? "" : classNames?.[Number(cell)] || cell;
}
