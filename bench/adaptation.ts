import { type Example, loadModel, type Model, readLabelled, train } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import { Random } from "../shared/learn/random.ts";
import { metricsOf } from "../shared/metrics/metrics.ts";
import { percent } from "../shared/percent.ts";
import { report } from "./measure.ts";

const read = async (name: string): Promise<Example[]> => (await readLabelled([dataPath(name)])).examples;
const recall = (model: Model, examples: readonly Example[]): string =>
  percent(
    metricsOf(
      examples.map(({ label }) => label),
      examples.map(({ text }) => model.score(text).label),
    ).macroRecall,
  );

const [shipped, airline, semeval] = [
  await loadModel(),
  await read("other-labelled/airline.csv"),
  await read("semeval/2017-test.tsv"),
];
const order = Int32Array.from(airline.keys());
new Random(1).shuffle(order);
const shuffled = Array.from(order, (row) => airline[row]);
const started = performance.now();
const adapted = await train(shuffled.slice(0, 1000), { from: shipped });
report("Adapting to 1,000 airline tweets", [[`${((performance.now() - started) / 1000).toFixed(1)} s`]]);
const rows = [
  [
    "1,000 airline tweets, from the shipped model: the other airline tweets",
    recall(shipped, shuffled.slice(1000)),
    recall(adapted, shuffled.slice(1000)),
  ],
  ["The same model: SemEval-2017", recall(shipped, semeval), recall(adapted, semeval)],
];

report("Macro recall before and after training", [["Trained on: measured on", "Shipped model", "Trained"], ...rows]);
