import { addFailures, type Failures, NO_FAILURES } from "../records/failures.ts";
import { GroupTotals, type StoredGroup } from "./group-counts.ts";
import { HourCounts, type StoredHours } from "./hour-counts.ts";
import { keepBetter, type Match } from "./labels/matches.ts";
import type { ReportSettings } from "./settings.ts";
import { addTally, type Tally } from "./tally.ts";
import { type StoredSample, TextSample } from "./text-sample.ts";

/** All that a report needs of some posts. It is plain JSON, and its size does not grow with their number. */
export interface ReportSummary {
  readonly classCount: number;
  readonly all: Tally;
  /** The posts that got a class, by `certaintyOf` and by `placeStepOf`. Only a report with labels counts them. */
  readonly certainties: Tally;
  readonly places: Tally;
  readonly groups: readonly StoredGroup[];
  /** The posts of groups past MOST_GROUPS. */
  readonly otherGroups: Tally;
  readonly hours: StoredHours;
  /** Whether some time was a whole month, which is counted at its first hour. */
  readonly hasMonths: boolean;
  /** Of the posts that got a class and are no retweets. `originals` is their number, repeats and all. */
  readonly sample: StoredSample;
  readonly originals: number;
  readonly retweets: number;
  /** The posts that `distinct` left out. */
  readonly leftOut: number;
  /** For each row of a sheet of labels, the post that fits it best. */
  readonly matches: readonly Match[];
  /** The unknown posts that have a text. */
  readonly languages: readonly (readonly [code: string, posts: number])[];
  /** Those that have none. */
  readonly empty: number;
  readonly undated: Failures;
  readonly failures: Failures;
}

/**
 * Adds up summaries, in order, holding one at a time. The result can be merged again.
 * A caller that gives the `sample` can pass its falling ceiling on to later chunks, which then decode fewer texts.
 */
export async function mergeSummaries(
  summaries: Iterable<ReportSummary> | AsyncIterable<ReportSummary>,
  { interval }: ReportSettings,
  sample = new TextSample(),
): Promise<ReportSummary> {
  const [all, certainties, places]: Tally[] = [[], [], []];
  const groups = new GroupTotals(interval);
  const hours = new HourCounts(interval);
  const matches = new Map<number, Match>();
  const languages = new Map<string, number>();
  const counts = { originals: 0, retweets: 0, leftOut: 0, empty: 0 };
  let [classCount, hasMonths, undated, failures] = [0, false, NO_FAILURES, NO_FAILURES];
  for await (const summary of summaries) {
    classCount = summary.classCount;
    addTally(all, summary.all);
    addTally(certainties, summary.certainties);
    addTally(places, summary.places);
    addTally(groups.others, summary.otherGroups);
    groups.add(summary.groups, classCount);
    hours.add(summary.hours);
    hasMonths ||= summary.hasMonths;
    sample.merge(summary.sample);
    for (const match of summary.matches) keepBetter(matches, match);
    for (const [code, posts] of summary.languages) languages.set(code, (languages.get(code) ?? 0) + posts);
    for (const name of Object.keys(counts) as (keyof typeof counts)[]) counts[name] += summary[name];
    undated = addFailures(undated, summary.undated);
    failures = addFailures(failures, summary.failures);
  }
  return {
    classCount,
    all,
    certainties,
    places,
    groups: groups.stored,
    otherGroups: groups.others,
    hours: hours.stored,
    hasMonths,
    sample: sample.stored,
    matches: [...matches.values()],
    languages: [...languages],
    ...counts,
    undated,
    failures,
  };
}
