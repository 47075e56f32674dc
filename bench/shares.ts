import { mean, sum } from "simple-statistics";
import { loadModel, type Model, readLabelled, train } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import type { Example } from "../shared/labels.ts";
import { percent } from "../shared/percent.ts";
import { MODEL_SAMPLE_SIZE, shareOf } from "../shared/report/shares.ts";
import { report } from "./measure.ts";
import { DEVELOPMENT, type Populations, TEST, TEST_GROUPS, TEST_TARGETS, TRAINING_TOPICS } from "./populations.ts";

/** One class of one population. */
interface Case {
  readonly posts: number;
  readonly counted: number;
  /** People's share. */
  readonly truth: number;
  readonly meanProbability: number;
  readonly em: number;
  readonly dampedEm: number;
}

/** EM (Saerens, Latinne and Decaestecker 2002), with each round drawn toward the mean probabilities by `damping`. */
function em(posts: readonly number[][], calibratedFor: readonly number[], damping: number): readonly number[] {
  let shares = calibratedFor;
  for (let round = 0; round < 100; round++) {
    const next = shares.map(() => 0);
    for (const post of posts) {
      const votes = post.map((p, k) => (p * shares[k]) / calibratedFor[k]);
      const evidence = sum(votes);
      for (let k = 0; k < next.length; k++) next[k] += votes[k] / evidence + damping * post[k];
    }
    shares = next.map((votes) => votes / posts.length / (1 + damping));
  }
  return shares;
}

/** Of the posts that the model reads, and whose label is one of its classes. */
function casesOf(model: Model, examples: readonly Example[], target?: string): Case[] {
  const { classes, classShares } = model.data;
  const posts = examples.flatMap(({ text, label }) => {
    const result = model.score(text, { target });
    const { label: answer, probabilities } = result.targets?.[0] ?? result;
    const [winner, p] = [classes.indexOf(answer), classes.map((name) => probabilities[name] ?? 0)];
    return winner >= 0 && classes.includes(label) ? [{ label, winner, p }] : [];
  });
  const probabilities = posts.map(({ p }) => p);
  const [plain, damped] = [0, 0.25].map((damping) => em(probabilities, classShares, damping));
  return classes.map((name, k) => ({
    posts: posts.length,
    counted: posts.filter(({ winner }) => winner === k).length,
    truth: posts.filter(({ label }) => label === name).length / posts.length,
    meanProbability: mean(probabilities.map((p) => p[k])),
    em: plain[k],
    dampedEm: damped[k],
  }));
}

/** Each population's cases, by its name. */
const measure = (model: Model, populations: Populations): Record<string, Case[]> =>
  Object.fromEntries(Object.entries(populations).map(([name, examples]) => [name, casesOf(model, examples)]));

const pooled = (cases: Record<string, Case[]>): Case[] => Object.values(cases).flat();
const errorOf = ({ counted, posts, truth }: Case): number => counted / posts - truth;
const meanSize = (errors: readonly number[]): string => percent(mean(errors.map(Math.abs)));

const INTERVAL_HEADINGS = ["held", "%", "mean width"];

function intervalCells(cases: readonly Case[], modelSampleSize?: number): string[] {
  const intervals = cases.map(({ counted, posts, truth }) => ({ truth, ...shareOf(counted, posts, modelSampleSize) }));
  const held = intervals.filter(({ low, truth, high }) => low <= truth && truth <= high).length;
  const width = mean(intervals.map(({ low, high }) => high - low));
  return [`${held} of ${cases.length}`, percent(held / cases.length), percent(width)];
}

const shipped = await loadModel();
const development = pooled(measure(shipped, DEVELOPMENT));
const test = measure(shipped, TEST);
const groups = Object.entries(TEST_GROUPS).map(([name, each]) => [name, measure(shipped, each)] as const);
const heldOut = { "Test sets": pooled(test), ...Object.fromEntries(groups.map(([name, by]) => [name, pooled(by)])) };

const choosing = {
  "Development sets": development,
  "SemEval-2016, by topic (trained on)": pooled(measure(shipped, TRAINING_TOPICS)),
};
report("Mean error of a share, in points. The method is chosen on the first two rows", [
  ["", "counting", "mean probability", "EM", "EM damped by 0.25"],
  ...Object.entries({ ...choosing, ...heldOut }).map(([name, cases]) => [
    name,
    meanSize(cases.map(errorOf)),
    ...(["meanProbability", "em", "dampedEm"] as const).map((by) => meanSize(cases.map((at) => at[by] - at.truth))),
  ]),
]);

report(
  `Choosing the model's sample size, now ${MODEL_SAMPLE_SIZE}: the largest that holds 90% on the development sets`,
  [
    ["size", ...INTERVAL_HEADINGS],
    ...[20, 25, 30, 35, 40, 50, Infinity].map((size) => [String(size), ...intervalCells(development, size)]),
  ],
);

const { examples } = await readLabelled([dataPath("semeval/2013-train.tsv")]);
const polar = examples.filter(({ label }) => label !== "neutral");
const others = {
  "SemEval-2017, toward each topic": Object.entries(TEST_TARGETS).flatMap(([name, each]) =>
    casesOf(shipped, each, name),
  ),
  "Test sets, a model of SemEval-2013 alone": pooled(measure(await train(examples), TEST)),
  "Test sets, the same without neutral": pooled(measure(await train(polar), TEST)),
};
report("Intervals that hold people's share, on sets that did not set their width", [
  ["", ...INTERVAL_HEADINGS, "largest error"],
  ...Object.entries({ ...test, ...heldOut, ...others }).map(([name, cases]) => [
    name,
    ...intervalCells(cases),
    percent(Math.max(...cases.map((each) => Math.abs(errorOf(each))))),
  ]),
]);

report("How much of the error groups have in common: mean error, in points", [
  ["", "of a share", "of its distance from the groups' mean"],
  ...groups.map(([name, by]) => {
    const errors = Object.values(by).map((cases) => cases.map(errorOf));
    const common = errors[0].map((_, k) => mean(errors.map((group) => group[k])));
    return [name, meanSize(errors.flat()), meanSize(errors.flatMap((group) => group.map((at, k) => at - common[k])))];
  }),
]);
