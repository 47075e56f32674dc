import { areSentiments, type ByLabel, type Label } from "../labels.ts";
import type { Model } from "../model/model.ts";
import type { Failures } from "../records/failures.ts";
import type { AnswerCounts } from "./answer-counts.ts";
import { shareIn } from "./class-shares.ts";
import { comparedClasses, type Drivers, driversOf } from "./drivers.ts";
import type { ExamplePost } from "./examples.ts";
import { intoPeriods, suitableInterval } from "./periods.ts";
import type { Period, ReportSettings } from "./settings.ts";
import { MODEL_SAMPLE_SIZE, type Share, shareOf } from "./shares.ts";
import type { ReportSummary } from "./summary.ts";

/** With fewer posts, sampling alone makes an interval some forty points wide. */
export const FEWEST_TO_JUDGE = 30;

/** All the posts, a group or a period. */
export interface Population {
  readonly name: string;
  /** The posts that got a class. Each share is a part of these. */
  readonly posts: number;
  /** Further posts, which are empty or in a language that the model does not read. */
  readonly unknown: number;
  readonly tooSmall: boolean;
  /** Empty if there are no posts. */
  readonly shares: ByLabel<Share>;
}

/** A report's numbers. The page, the JSON and the CSV all show these. */
export interface Findings {
  readonly inputs: readonly string[];
  readonly model: string;
  readonly classes: readonly Label[];
  /** Whether `low` and `high` allow for the model's own error, or for sampling alone. */
  readonly allowsForModelError: boolean;
  readonly overall: Population;
  /** Largest first. `other` holds the posts of any groups past the limit. */
  readonly by?: { readonly column: string; readonly groups: readonly Population[]; readonly other?: Population };
  readonly time?: {
    readonly column: string;
    readonly timeZone: string;
    readonly interval: Period;
    readonly periods: readonly Population[];
    /** Posts without a readable time. They are in no period, but count in the rest of the report. */
    readonly undated: Failures;
  };
  readonly drivers: Drivers;
  readonly examples: ByLabel<readonly ExamplePost[]>;
  /** The languages of the unknown posts, commonest first. The rest of those posts are `empty`. */
  readonly languages: readonly { readonly language: string; readonly posts: number }[];
  readonly empty: number;
  readonly failures: Failures;
}

const rounded = (value: number): number => Number(value.toFixed(6));

export function findingsOf(
  summary: ReportSummary,
  model: Model,
  inputs: readonly string[],
  {
    by,
    time,
    timeZone = "UTC",
    interval = suitableInterval(
      summary.hours.map(([hour]) => hour),
      summary.hasMonths,
    ),
  }: ReportSettings,
): Findings {
  const { classes } = model.data;
  // The allowance was measured on sentiment, and says nothing of other classes.
  const allowsForModelError = areSentiments(classes);
  const modelSampleSize = allowsForModelError ? MODEL_SAMPLE_SIZE : Infinity;
  const population = (name: string, tally: AnswerCounts): Population => {
    const posts = tally.slice(0, classes.length).reduce((sum, count) => sum + count, 0);
    const shares = (posts > 0 ? classes : []).map((label, k) => {
      const { counted, share, low, high } = shareOf(tally[k] ?? 0, posts, modelSampleSize);
      return [label, { counted, share: rounded(share), low: rounded(low), high: rounded(high) }];
    });
    const unknown = tally[classes.length] ?? 0;
    return { name, posts, unknown, tooSmall: posts < FEWEST_TO_JUDGE, shares: Object.fromEntries(shares) };
  };
  const overall = population("All posts", summary.all);
  const groups = summary.groups.map(([name, tally]) => population(name, tally));
  groups.sort((a, b) => b.posts - a.posts || (a.name < b.name ? -1 : 1));
  const other = summary.otherGroups.length > 0 ? population("Other groups", summary.otherGroups) : undefined;
  const languages = summary.languages.map(([language, posts]) => ({ language, posts }));
  languages.sort((a, b) => b.posts - a.posts || (a.language < b.language ? -1 : 1));
  const periods = Array.from(intoPeriods(summary.hours, interval), ([name, tally]) => population(name, tally));
  const compared = comparedClasses(classes);
  const sizes = compared.map((label) => shareIn(overall, label)?.counted ?? 0);
  return {
    inputs,
    model: model.id,
    classes,
    allowsForModelError,
    overall,
    by: by === undefined ? undefined : { column: by, groups, other },
    time: time === undefined ? undefined : { column: time, timeZone, interval, periods, undated: summary.undated },
    drivers: driversOf(summary.words, compared, sizes),
    examples: Object.fromEntries(classes.map((label, k) => [label, summary.examples[k] ?? []])),
    languages,
    empty: summary.empty,
    failures: summary.failures,
  };
}
