import { addFailures, type Failures, NO_FAILURES } from "../records/failures.ts";
import { type AnswerCounts, addCounts, countsAt } from "./answer-counts.ts";
import { clearestOf, type ExamplePost } from "./examples.ts";
import { HourCounts } from "./hour-counts.ts";
import type { ReportSettings } from "./settings.ts";
import { type WordCounts, WordTotals } from "./words.ts";

/** All that a report needs of some posts. It is plain JSON, and its size does not grow with their number. */
export interface ReportSummary {
  readonly all: AnswerCounts;
  readonly groups: readonly (readonly [name: string, AnswerCounts])[];
  /** The posts of groups past MOST_GROUPS. */
  readonly otherGroups: AnswerCounts;
  /** By DateReader's hour; over a long span, by the first hour of each day. */
  readonly hours: readonly (readonly [hour: number, AnswerCounts])[];
  /** Whether some time was a whole month, which is counted at its first hour. */
  readonly hasMonths?: boolean;
  readonly words: WordCounts;
  /** By class. */
  readonly examples: readonly (readonly ExamplePost[])[];
  /** The unknown posts that have a text. */
  readonly languages: readonly (readonly [code: string, posts: number])[];
  /** Those that have none. */
  readonly empty: number;
  readonly undated: Failures;
  readonly failures: Failures;
}

export const MOST_GROUPS = 20_000;

/** Adds up summaries, in order, holding one at a time. The result can be merged again. */
export async function mergeSummaries(
  summaries: Iterable<ReportSummary> | AsyncIterable<ReportSummary>,
  { interval }: ReportSettings,
): Promise<ReportSummary> {
  const all: AnswerCounts = [];
  const otherGroups: AnswerCounts = [];
  const groups = new Map<string, AnswerCounts>();
  // "Leeds" and "LEEDS" are one group, under the spelling that came first.
  const names = new Map<string, string>();
  const languages = new Map<string, number>();
  const words = new WordTotals();
  const hours = new HourCounts(interval);
  let examples: ReportSummary["examples"] = [];
  let [empty, undated, failures] = [0, NO_FAILURES, NO_FAILURES];
  let hasMonths = false;
  for await (const summary of summaries) {
    addCounts(all, summary.all);
    addCounts(otherGroups, summary.otherGroups);
    for (const [spelling, tally] of summary.groups) {
      const key = spelling.normalize("NFKC").toLowerCase();
      if (!names.has(key) && names.size < MOST_GROUPS) names.set(key, spelling);
      const name = names.get(key);
      addCounts(name === undefined ? otherGroups : countsAt(groups, name), tally);
    }
    hours.add(summary.hours);
    hasMonths ||= summary.hasMonths === true;
    words.add(summary.words);
    examples = summary.examples.map((later, k) => clearestOf(examples[k] ?? [], later));
    for (const [code, posts] of summary.languages) languages.set(code, (languages.get(code) ?? 0) + posts);
    empty += summary.empty;
    undated = addFailures(undated, summary.undated);
    failures = addFailures(failures, summary.failures);
  }
  return {
    all,
    groups: [...groups],
    otherGroups,
    hours: hours.stored,
    hasMonths,
    words: words.totals,
    examples,
    languages: [...languages],
    empty,
    undated,
    failures,
  };
}
