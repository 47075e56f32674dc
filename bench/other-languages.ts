import { statSync } from "node:fs";
import { evaluate, loadModel } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import { SHIPPED_LANGUAGES } from "../scripts/languages/train.ts";
import { report } from "./measure.ts";

// The settings were chosen with PART=dev.
const part = process.env.PART ?? "test";
const model = await loadModel();
const rows: string[][] = [];
const scores: number[] = [];
for (const language of SHIPPED_LANGUAGES) {
  const file = dataPath(`languages/${language}/${part}.tsv`);
  const [found, given] = [await evaluate(file, { model }), await evaluate(file, { model, language })];
  if (language !== "ja") scores.push(found.metrics.macroF);
  const { classes, count } = found.metrics;
  const errors = Object.keys(classes).map((label) => {
    const counted = Object.values(found.metrics.confusion).reduce((sum, row) => sum + row[label], 0);
    return (100 * Math.abs(counted - classes[label].count)) / count;
  });
  const megabytes = statSync(`models/${language}.model`).size / 1e6;
  rows.push([
    language,
    ...[100 * found.metrics.macroF, 100 * given.metrics.macroF, Math.max(...errors), megabytes].map((each) =>
      each.toFixed(1),
    ),
  ]);
}
const mean = scores.reduce((sum, score) => sum + (100 * score) / scores.length, 0);
report(`Macro F on each language's ${part} file`, [
  ["language", "with no flags", "with --language", "largest error of a share", "MB"],
  ...rows,
  ["mean of UMSAB's six", mean.toFixed(1), "", "", ""],
]);
