import { writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { mean, sum } from "simple-statistics";
import { readLabelled } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import type { Label } from "../shared/labels.ts";
import { standaloneSvg } from "../shared/lexicon-study/plots.ts";
import { metricsOf } from "../shared/metrics/metrics.ts";
import { percent } from "../shared/percent.ts";
import { type Answer, CONTENDERS, type Outcome } from "./contenders.ts";
import { KINDS, repeated, TEST_FILES } from "./inputs.ts";
import { report } from "./measure.ts";

/** RoBERTa-base on SemEval-2017, as Barbieri et al. 2020 published it. */
const PUBLISHED = 71.3;
const BINS = 10;

/** The gap between confidence and accuracy, averaged over bins of confidence. Every class weighs the same. */
function calibrationError(truth: readonly Label[], answers: readonly Answer[]): number {
  const labels = [...new Set(truth)];
  const sizes = new Map(labels.map((label) => [label, truth.filter((each) => each === label).length]));
  const gaps = new Array<number>(BINS).fill(0);
  for (const [row, { label, confidence = 0 }] of answers.entries()) {
    const gap = (confidence - Number(label === truth[row])) / (sizes.get(truth[row]) as number);
    gaps[Math.min(BINS - 1, Math.floor(confidence * BINS))] += gap;
  }
  return sum(gaps.map(Math.abs)) / labels.length;
}

const files = await Promise.all(
  Object.values(TEST_FILES).map(async (name) => (await readLabelled([dataPath(name)])).examples),
);
const texts = files.flat().map(({ text }) => text);
const tweets = repeated(KINDS["the mix"](), 5e6);

const results: (Omit<Outcome, "answers"> & { recalls: number[]; error?: number })[] = [];
for (const contender of CONTENDERS) {
  const { answers, ...outcome } = await contender(texts, tweets);
  if (answers.length !== texts.length) throw new Error(`${outcome.name} left some texts unanswered.`);
  const left = [...answers];
  const measures = files.map((examples) => {
    const [truth, given] = [examples.map(({ label }) => label), left.splice(0, examples.length)];
    const predicted = given.map(({ label }) => label);
    return { recall: metricsOf(truth, predicted).macroRecall, error: calibrationError(truth, given) };
  });
  const error = answers[0].confidence === undefined ? undefined : mean(measures.map(({ error }) => error));
  results.push({ ...outcome, recalls: measures.map(({ recall }) => recall), error });
}

report("Macro-averaged recall, beside the peers", [
  ["", ...Object.keys(TEST_FILES), "tweets a second", "MB", "calibration error"],
  ...results.map(({ name, recalls, rate, bytes, error }) => [
    name,
    ...recalls.map(percent),
    rate.toFixed(0),
    (bytes / 1e6).toFixed(1),
    error === undefined ? "" : percent(error),
  ]),
]);

const points = results.map(({ name, rate, recalls }) => ({ name, rate, recall: 100 * recalls[0] }));
const place = {
  x: "rate",
  y: "recall",
  fill: ({ name }: { name: string }) => (name === "Undertone" ? "#d55e00" : "#444"),
};
const figure = standaloneSvg("Accuracy against speed", {
  height: 360,
  marginLeft: 55,
  marginBottom: 45,
  x: {
    type: "log",
    domain: [2e3, 3e6],
    label: "Tweets a second on one core",
    labelAnchor: "center",
    labelArrow: false,
  },
  y: {
    domain: [52, 74],
    label: "Macro-averaged recall on SemEval-2017",
    labelAnchor: "center",
    labelArrow: false,
    grid: true,
  },
  marks: [
    Plot.ruleY([PUBLISHED], { strokeDasharray: "4 4" }),
    Plot.text([PUBLISHED], {
      y: Plot.identity,
      text: () => "RoBERTa-base, as published",
      frameAnchor: "left",
      dx: 6,
      dy: -9,
    }),
    Plot.dot(points, { ...place, r: 5 }),
    // fastText lies next to a word list, so its name goes above.
    ...[15, -13].map((dy) =>
      Plot.text(points, { ...place, text: "name", dy, filter: ({ name }) => (name === "fastText") === dy < 0 }),
    ),
  ],
});
writeFileSync("docs/figures/peers.svg", figure);
