import { loadModel } from "../library/index.ts";
import { dataLines } from "../scripts/data-folder.ts";
import { metricsOf } from "../shared/metrics/metrics.ts";
import { percent } from "../shared/percent.ts";
import { report } from "./measure.ts";

const model = await loadModel();
const cellsOf = (name: string): string[][] =>
  dataLines(name)
    .slice(1)
    .map((line) => line.split("\t"));
// RoBERTa's file has the tweets as TweetEval masked them. Undertone reads SemEval's own.
const tweets = cellsOf("semeval/2017-test.tsv");
const rows = cellsOf("peers/roberta-2017-test.tsv.gz")
  .map(([, truth, , transformer, , row]) => {
    const { label, probabilities } = model.score(tweets[Number(row)][2]);
    return { truth, transformer, label, confidence: Math.max(...Object.values(probabilities)) };
  })
  .sort((a, b) => b.confidence - a.confidence);
const truths = rows.map(({ truth }) => truth);

report("Keeping the most confident answers, and passing the rest to RoBERTa", [
  ["kept", "least probability", "their accuracy", "accuracy of all", "macro recall of all"],
  ...[1, 0.9, 0.8, 0.7, 0].map((share) => {
    const kept = rows.slice(0, Math.round(share * rows.length));
    const answers = rows.map(({ label, transformer }, at) => (at < kept.length ? label : transformer));
    const { accuracy, macroRecall } = metricsOf(truths, answers);
    const right = kept.filter(({ truth, label }) => truth === label);
    const ofKept =
      share > 0 ? [kept[kept.length - 1].confidence.toFixed(2), percent(right.length / kept.length)] : ["", ""];
    return [percent(share), ...ofKept, percent(accuracy), percent(macroRecall)];
  }),
]);
