import type { TargetResult, Verdict } from "../model/scoring/result.ts";
import type { Layout } from "../records/layout.ts";
import type { Cells } from "../records/read/cells.ts";
import { ByteMemo } from "./byte-memo.ts";
import type { Judgement } from "./tally.ts";

/** Stands for an empty value in what people read. */
export const nameOrBlank = (name: string): string => name || "(blank)";

/** Between the values of crossed columns. */
export const CROSS = " × ";

const LONGEST_VALUE = 200;

/** A post may be in several groups, with another judgement in each. */
export interface Membership {
  readonly group: string;
  readonly judgement: Judgement;
}

const groupOf = (values: readonly string[]): string =>
  values.length > 1 ? values.map(nameOrBlank).join(CROSS) : values[0];

/** Tells the groups that records are in. */
export class Memberships {
  private readonly values = new ByteMemo((cell) => cell.trim().slice(0, LONGEST_VALUE));
  private readonly columns: readonly number[];

  constructor({ groups = [] }: Layout) {
    this.columns = groups;
  }

  /** In a report on targets, a post is in a group for each of its `targets`, with the answer toward that one. */
  of(cells: Cells, verdict: Verdict, targets?: readonly TargetResult[]): Membership[] {
    const values = this.columns.map((column) =>
      cells.isEmpty(column) ? "" : this.values.of(cells.bytes, cells.starts[column], cells.ends[column]),
    );
    if (!targets) return values.length > 0 ? [{ group: groupOf(values), judgement: verdict }] : [];
    return targets.map(({ name, label, probabilities }) => ({
      group: groupOf([name, ...values]),
      judgement: {
        winner: verdict.answers.indexOf(label),
        probabilities: verdict.classes.map((each) => probabilities[each] ?? 0),
      },
    }));
  }
}
