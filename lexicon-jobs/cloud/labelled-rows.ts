import type { Example } from "../../shared/labels.ts";
import { readExamples } from "../../shared/records/examples.ts";
import type { Failures } from "../../shared/records/failures.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { normalForms } from "../../shared/text/normal-forms.ts";
import { openStored } from "../open-stored.ts";
import { type Bucket, digestOf, type Entry } from "./bucket.ts";

export interface Row extends Example {
  /** Of the text in normal form. Texts that a model cannot tell apart count as one. */
  readonly digest: string;
}

export interface LabelledFile {
  readonly key: string;
  readonly rows: readonly Row[];
  readonly failures: Failures;
}

export const HELD_OUT_ONE_IN = 5;

export const rowOf = (example: Example): Row => ({ ...example, digest: digestOf(normalForms(example.text)) });

/** By the text alone, so that no night trains on what another night holds out. */
export const isHeldOut = ({ digest }: Row): boolean => Number.parseInt(digest.slice(0, 8), 16) % HELD_OUT_ONE_IN === 0;

export async function readRows(bucket: Bucket, entry: Entry, options: ReadOptions): Promise<LabelledFile> {
  const { key } = entry;
  const records = await openStored(bucket.pinned(entry), key, options);
  const { examples, failures } = await readExamples(records, options);
  return { key, rows: examples.map(rowOf), failures };
}

/** One row for each text, with its commonest label. In a tie the later row wins, as a correction would. */
export function distinct(rows: readonly Row[]): Row[] {
  const votes = new Map<string, number>();
  const votesFor = ({ digest, label }: Row): number => votes.get(digest + label) ?? 0;
  const chosen = new Map<string, Row>();
  for (const row of rows) {
    votes.set(row.digest + row.label, votesFor(row) + 1);
    if (votesFor(row) >= votesFor(chosen.get(row.digest) ?? row)) chosen.set(row.digest, row);
  }
  return [...chosen.values()];
}
