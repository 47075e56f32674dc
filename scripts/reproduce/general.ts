import { openStudy } from "../../cli/studies/study.ts";
import { showProgress } from "../../cli/terminal.ts";
import { resample } from "../../shared/corpus/resample.ts";
import { type Repeated, repeat } from "../../shared/experiments/experiments.ts";
import type { Study } from "../../shared/experiments/study.ts";
import { NB_WEIGHTING } from "../../shared/features/feature-group.ts";
import { LABELS } from "../../shared/labels.ts";
import { meanInterval } from "../../shared/metrics/mean-interval.ts";
import type { Metrics } from "../../shared/metrics/metrics.ts";
import { markdownTable, percentBeside } from "./markdown.ts";
import { examplesIn, HASHTAG_LEXICON, MANUAL_LEXICONS } from "./paper-data.ts";

const REPEATS = 20;
const lexicons = [HASHTAG_LEXICON, ...MANUAL_LEXICONS];

/** What the paper's best combination leaves out. */
const BEST = ["pos", "twitter", "word-tags"];

/** The paper's Table 1: test accuracy and F-Sent. */
const TABLE_1 = [
  ["The paper's best combination", BEST, 70.47, 62.28],
  ["… without the dependency feature", [...BEST, "word-dependencies"], 70.45, 62.17],
  ["… without NB weighting", [...BEST, NB_WEIGHTING], 70.13, 62.49],
  ["… without n-grams", [...BEST, NB_WEIGHTING, "ngrams"], 67.33, 58.99],
  ["… without lexicon features", [...BEST, "lexicons"], 65.56, 53.43],
  ["All features", [], 69.05, 60.87],
] as const;

const TABLE_2: readonly (readonly [string, (metrics: Metrics) => number, number])[] = [
  ["Accuracy", ({ accuracy }) => accuracy, 62.85],
  ["F-Sent", ({ fAvg }) => fAvg, 64.68],
  ["F positive", ({ classes }) => classes.positive.f, 64.07],
  ["F negative", ({ classes }) => classes.negative.f, 65.3],
  ["F neutral", ({ classes }) => classes.neutral.f, 59.74],
];

const TABLE_3 = [
  [142, 13, 47],
  [16, 71, 46],
  [48, 36, 284],
];

const range = ({ low = 0, high = 0 }: Repeated["fAvg"]): string => `${percentBeside(low)} to ${percentBeside(high)}`;

function splits(study: Study, name: string, settings: Parameters<Study["split"]>[0] = {}): Repeated {
  return repeat(name, { ...settings, onProgress: showProgress }, REPEATS, (seeded) => study.split(seeded));
}

function rowOf({ name, accuracy, fAvg }: Repeated, printedAccuracy?: number, printedF?: number): string[] {
  return [name, percentBeside(accuracy.mean, printedAccuracy), percentBeside(fAvg.mean, printedF), range(fAvg)];
}

/** Tables 1 to 3 of Han and Kavuluru. */
export async function generalTables(): Promise<string> {
  const tweets = await examplesIn("other-labelled/general-tweets");
  const skewed = resample(tweets, { positive: 29, negative: 18, neutral: 53 }, 1);
  const study = await openStudy([skewed], { recipe: "general", lexicons });
  const ablations = TABLE_1.map(([name, without]) => splits(study, name, { without }));
  const first = [
    ...ablations.map((result, row) => rowOf(result, TABLE_1[row][2], TABLE_1[row][3])),
    rowOf(splits(await openStudy([skewed], { recipe: "nrc-lite", lexicons }), "NRC-Lite"), 68.57, 59.39),
    rowOf(splits(study, "Two stages", { without: BEST, twoStage: true }), 69.93, 60.25),
    rowOf(splits(await openStudy([tweets], { recipe: "general", lexicons }), "All features, the file as it is")),
    rowOf(splits(await openStudy([tweets], { recipe: "general" }), "The same, with the shipped lexicons")),
  ];

  const even = await openStudy([resample(tweets, { positive: 1, negative: 1, neutral: 1 }, 1)], {
    recipe: "general",
    lexicons,
  });
  const settings = { without: BEST, cost: even.run({ without: BEST }).cost as number };
  const { runs } = repeat("Equal shares", settings, REPEATS, (seeded) => even.crossValidate(seeded));
  const second = TABLE_2.map(([name, measure, printed]) => {
    const interval = meanInterval(runs.map(measure));
    return [name, percentBeside(interval.mean, printed), range(interval)];
  });

  const [{ confusion }] = ablations[0].runs;
  const third = LABELS.map((truth, row) => [
    truth,
    ...LABELS.map((label, at) => `${confusion[truth][label]} (${TABLE_3[row][at]})`),
  ]);

  return [
    `## Han and Kavuluru

The authors' tweets are not public, so the data differs: this is Thelwall et al.'s set of ${tweets.length} general tweets,
resampled to the paper's shares of 29:18:53 (${skewed.length} tweets), with the paper's four lexicons. Each figure is the
mean of ${REPEATS} splits or shuffles, where the paper took 100. In Table 1, C and the class shares are chosen inside
each split's training rows. Our version of the best combination keeps the emoticon counts, since they are part of a larger feature group.
F-Sent is the mean F of positive and negative, and NB is naive Bayes.
`,
    markdownTable("Table 1: stratified 80:20 splits", ["", "Accuracy", "F-Sent", "95% interval"], first),
    markdownTable("Table 2: five folds on equal shares", ["", "Mean", "95% interval"], second),
    markdownTable("Table 3: one split's confusion matrix", ["Truth", ...LABELS.map((label) => `As ${label}`)], third),
  ].join("\n");
}
