import { writeFile } from "node:fs/promises";
import { mean, sampleStandardDeviation } from "simple-statistics";
import { signed } from "../cli/terminal.ts";
import { openFile } from "../library/files/record-files.ts";
import { type Example, loadModel, type Model, readLabelled, sample, train } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import { Random } from "../shared/learn/random.ts";
import { metricsOf } from "../shared/metrics/metrics.ts";
import { percent } from "../shared/percent.ts";
import { forEachRecord } from "../shared/records/read/record-reader.ts";
import { tableBytes } from "../shared/records/write/table-bytes.ts";
import { report, scratch } from "./measure.ts";

const FILES = {
  Airline: "other-labelled/airline.csv",
  "SemEval-2017": "semeval/2017-test.tsv",
  "General tweets": "other-labelled/general-tweets.tsv",
  Reddit: "other-labelled/goemotions-test.tsv",
  Finance: "other-labelled/finance-test.tsv",
};
const MEASURES = { accuracy: "Accuracy", macroRecall: "Macro recall" } as const;
const DRAWS = 10;
/** Student's t for a 95% interval, with 9 degrees of freedom. */
const T = 2.262;

const shipped = await loadModel();

/** Draws a sheet from the pool as a user would, and trains on it with the labels that people gave. */
async function trainOnSheet(pool: readonly Example[], seed: number, uncertain: boolean): Promise<Model> {
  const [posts, sheet] = [scratch("pool.csv"), scratch("sheet.csv")];
  await writeFile(posts, tableBytes([["id", "text"], ...pool.map(({ text }, id) => [id, text])], "csv"));
  await sample([posts], sheet, { size: 300, seed, uncertain, model: shipped, threads: 1 });
  const examples: Example[] = [];
  await forEachRecord(await openFile(sheet, {}), ({ cells }) => examples.push(pool[Number(cells.string(0))]));
  return train(examples, { from: shipped });
}

/** Splits the file into a half to draw from and a half to measure on. */
async function trial(examples: readonly Example[], seed: number): Promise<ReturnType<typeof metricsOf>[]> {
  const random = new Random(seed);
  const [pool, test]: Example[][] = [[], []];
  for (const example of examples) (random.below(2) ? pool : test).push(example);
  const [texts, truth] = [test.map(({ text }) => text), test.map(({ label }) => label)];
  const models = [shipped, await trainOnSheet(pool, seed, false), await trainOnSheet(pool, seed, true)];
  return models.map((model) =>
    metricsOf(
      truth,
      model.scoreAll(texts).map(({ label }) => label),
    ),
  );
}

const rows = [["File", "Measure", "Shipped", "Random", "Uncertain", "Gain over random"]];
for (const [name, path] of Object.entries(FILES)) {
  const { examples } = await readLabelled([dataPath(path)]);
  // A repeated text could fall into both halves.
  const distinct = [...new Map(examples.map((example) => [example.text, example])).values()];
  const trials = [];
  for (let seed = 1; seed <= DRAWS; seed++) trials.push(await trial(distinct, seed));
  for (const [measure, title] of Object.entries(MEASURES)) {
    const figures = trials.map((models) => models.map((metrics) => metrics[measure as keyof typeof MEASURES]));
    const gains = figures.map(([, random, uncertain]) => uncertain - random);
    const error = (T * sampleStandardDeviation(gains)) / Math.sqrt(DRAWS);
    const means = [0, 1, 2].map((model) => percent(mean(figures.map((each) => each[model]))));
    rows.push([name, title, ...means, `${signed(100 * mean(gains), 1)} ± ${percent(error)}`]);
  }
}
report(`Adapting the shipped model to 300 posts: means of ${DRAWS} draws, with 95% intervals`, rows);
