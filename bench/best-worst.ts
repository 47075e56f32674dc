import { readJudgements } from "../cli/studies/best-worst.ts";
import { dataLines, dataPath } from "../scripts/data-folder.ts";
import { scoreItems, splitHalfReliability } from "../shared/best-worst/scores.ts";
import { report } from "./measure.ts";

const { judgements } = await readJudgements(dataPath("best-worst/Ruddit_individual_annotations.csv.gz"));
const ours = new Map(scoreItems(judgements).map(({ term, score }) => [term, score]));
const gaps = dataLines("best-worst/Ruddit.csv")
  .slice(1)
  .map((line) => line.split(","))
  .map(([id, , score]) => Math.abs((ours.get(id) ?? NaN) - Number(score)));

report(`Ruddit's published scores, from its ${judgements.length} judgements`, [
  ["equal to the three printed decimals", `${gaps.filter((gap) => gap <= 0.0005 + 1e-12).length} of ${gaps.length}`],
  ["largest difference", Math.max(...gaps).toFixed(5)],
  ...Object.entries(splitHalfReliability(judgements, 1) ?? {}).map(([name, value]) => [
    `split-half ${name}`,
    value.toFixed(3),
  ]),
]);
