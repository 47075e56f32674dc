import { areSentiments, type ByLabel, type Label } from "../labels.ts";
import type { Model } from "../model/model.ts";
import type { Failures } from "../records/failures.ts";
import { type Evidence, measureBy } from "./breakdown.ts";
import { type ByGroup, byGroupOf } from "./by-group.ts";
import { type ByTime, byTimeOf } from "./by-time.ts";
import { type Drivers, driversOf } from "./drivers.ts";
import { type ExamplePost, examplesOf } from "./examples.ts";
import { headlinesOf } from "./headlines.ts";
import { type LabelUse, labelUseOf } from "./label-use.ts";
import { labelledPostsOf } from "./labels/labelled-posts.ts";
import type { Sheet } from "./labels/sheet.ts";
import type { Population } from "./populations.ts";
import type { ReportSettings } from "./settings.ts";
import type { ReportSummary } from "./summary.ts";
import { TermIndex } from "./term-index.ts";
import { distinctTextsOf, isComplete } from "./text-sample.ts";

/** A report's numbers. The page, the JSON and the CSV all show these. */
export interface Findings {
  readonly inputs: readonly string[];
  readonly model: string;
  readonly classes: readonly Label[];
  /** Whether `low` and `high` allow for the model's own error, or for sampling alone. */
  readonly allowsForModelError: boolean;
  /** Where labels corrected the shares. */
  readonly labels?: LabelUse;
  /** The main findings, in sentences. */
  readonly headlines: readonly string[];
  readonly overall: Population;
  readonly by?: ByGroup;
  readonly time?: ByTime;
  readonly copies: Copies;
  readonly drivers: Drivers;
  readonly examples: ByLabel<readonly ExamplePost[]>;
  /** The languages of the unknown posts, commonest first. The rest of those posts are `empty`. */
  readonly languages: readonly { readonly language: string; readonly posts: number }[];
  readonly empty: number;
  readonly failures: Failures;
}

/** Of the posts that got a class, before `distinct` left any out. */
export interface Copies {
  readonly retweets: number;
  /** Other posts whose text came before. */
  readonly repeats: number;
  /** How many distinct texts gave the terms and examples. */
  readonly textsRead: number;
  /** Whether those are a sample of them, in which case `repeats` is an estimate. */
  readonly isSampled: boolean;
  /** With `distinct`, how many posts are in no share because their text came before. */
  readonly leftOut?: number;
}

const ALL = "All posts";
const EXAMPLES = 4;

export function findingsOf(
  summary: ReportSummary,
  model: Model,
  inputs: readonly string[],
  settings: ReportSettings,
  sheet?: Sheet,
): Findings {
  const { classes } = model.data;
  const labelled = sheet && labelledPostsOf(sheet, summary.matches, classes);
  const sampled = summary.sample.posts;
  const evidence: Evidence = { classes, labelled, sampled, index: new TermIndex(sampled) };
  const overall = measureBy(() => ALL, evidence)(ALL, summary.all);
  const time = settings.time === undefined ? undefined : byTimeOf(summary, settings.time, settings, evidence);
  const by = byGroupOf(summary, settings, evidence, time?.interval);
  const corrected = { group: by?.isByTarget ? undefined : by?.groups, period: time?.periods };
  const languages = summary.languages.map(([language, posts]) => ({ language, posts }));
  languages.sort((a, b) => b.posts - a.posts || (a.language < b.language ? -1 : 1));
  const clearestOf = (k: number): ExamplePost[] =>
    examplesOf(
      sampled.filter(({ winner }) => winner === k),
      EXAMPLES,
    );
  return {
    inputs,
    model: model.id,
    classes,
    allowsForModelError: sheet !== undefined || areSentiments(classes),
    labels: sheet && labelled && labelUseOf(sheet, labelled, summary, classes, corrected),
    headlines: headlinesOf(classes, by, time),
    overall,
    by,
    time,
    copies: copiesOf(summary, settings),
    drivers: driversOf(sampled, evidence.index, classes),
    examples: Object.fromEntries(classes.map((label, k) => [label, clearestOf(k)])),
    languages,
    empty: summary.empty,
    failures: summary.failures,
  };
}

function copiesOf({ sample, originals, retweets, leftOut }: ReportSummary, { distinct }: ReportSettings): Copies {
  return {
    retweets,
    repeats: Math.max(0, originals - distinctTextsOf(sample)),
    textsRead: sample.posts.length,
    isSampled: !isComplete(sample),
    leftOut: distinct ? leftOut : undefined,
  };
}
