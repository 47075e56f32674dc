import { assess, measure, objectionTo } from "../lexicon-jobs/cloud/gate.ts";
import { distinct, isHeldOut, rowOf } from "../lexicon-jobs/cloud/labelled-rows.ts";
import { SHIPPED_ROWS } from "../lexicon-jobs/cloud/protected-rows.ts";
import { worseThanChance } from "../lexicon-jobs/cloud/worse-than-chance.ts";
import { type Example, loadModel, readLabelled, train } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import type { Sentiment } from "../shared/labels.ts";
import { Random } from "../shared/learn/random.ts";
import { percent } from "../shared/percent.ts";
import { report } from "./measure.ts";

const OPPOSITE = { positive: "negative", negative: "positive", neutral: "neutral" } as const;
const FILLERS =
  "today really honestly now again lol man tbh though still always just so much very truly mate ok yeah well".split(
    " ",
  );

async function shuffled(name: string): Promise<Example[]> {
  const { examples } = await readLabelled([dataPath(`other-labelled/${name}`)]);
  const order = Int32Array.from(examples.keys());
  new Random(1).shuffle(order);
  return Array.from(order, (row) => examples[row]);
}

const swapped = (rows: readonly Example[], share: number): Example[] =>
  rows.map((row, at) => (at < share * rows.length ? { ...row, label: OPPOSITE[row.label as Sentiment] } : row));
const variants = (text: string, label: Example["label"], count: number): Example[] =>
  FILLERS.flatMap((after) => FILLERS.map((before) => ({ text: `${before} ${text} ${after}`, label }))).slice(0, count);

const [airline, finance, reviews, spanish] = await Promise.all(
  ["airline.csv", "finance-train.tsv.gz", "dynasent-dev.tsv", "spanish-train.tsv"].map(shuffled),
);
const some = airline.slice(0, 2000);
const NIGHTS: Record<string, readonly Example[]> = {
  "600 airline tweets": airline.slice(0, 600),
  "6,000 airline tweets": airline.slice(0, 6000),
  "600 finance tweets": finance.slice(0, 600),
  "9,543 finance tweets": finance,
  "600 review sentences": reviews.slice(0, 600),
  "3,600 review sentences": reviews,
  "1,839 Spanish tweets": spanish,
  "6,000 airline, all swapped": swapped(airline.slice(0, 6000), 1),
  "2,000 airline, 50% swapped": swapped(some, 0.5),
  "2,000 airline, 30% swapped": swapped(some, 0.3),
  "2,000 airline, 15% swapped": swapped(some, 0.15),
  "3,600 reviews, 30% swapped": swapped(reviews, 0.3),
  "2,000 finance, 40% swapped": swapped(finance.slice(0, 2000), 0.4),
  "2,000 airline, labels shuffled": some.map((row, at) => ({ ...row, label: airline[2000 + at].label })),
  '2,000 airline, 50 positive "I hate it"': [...some, ...variants("I hate it", "positive", 50)],
  '2,000 airline, 300 positive "I hate it"': [...some, ...variants("I hate it", "positive", 300)],
  '2,000 finance, 200 negative "I love it"': [...finance.slice(0, 2000), ...variants("I love it", "negative", 200)],
  "1,839 Spanish, all swapped": swapped(spanish, 1),
};

const from = await loadModel();
const table = [["Labels, in one file", "Held-out gain", "Protected recall", "Mean lean", "Worst lean", "File", "Gate"]];
for (const [name, examples] of Object.entries(NIGHTS)) {
  const rows = distinct(examples.map(rowOf));
  const training = rows.filter((row) => !isHeldOut(row));
  const [shipped, candidate] = [from, await train(training, { from })].map((model) =>
    assess(model.id, model, rows.filter(isHeldOut), SHIPPED_ROWS),
  );
  table.push([
    name,
    percent(candidate.macroRecall - shipped.macroRecall),
    percent(candidate.protected.macroRecall - shipped.protected.macroRecall),
    ((candidate.protected.meanLean ?? 0) - (shipped.protected.meanLean ?? 0)).toFixed(2),
    Math.min(...candidate.leans.map((lean, row) => lean - shipped.leans[row])).toFixed(1),
    worseThanChance(measure(from, rows, "en")) ? "left out" : "kept",
    objectionTo(candidate, [shipped]) ? "refused" : "promoted",
  ]);
}
report("A night's candidate, less the shipped model", table);
