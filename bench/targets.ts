import { evaluate } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import { percent } from "../shared/percent.ts";
import { report } from "./measure.ts";

const FILES = {
  MAMS: "mams-term-test.tsv",
  Restaurants: "restaurants2014-test.tsv",
  "NewsMTSC, several targets": "newsmtsc-mt-test.tsv",
  "Twitter-2015": "twitter2015-test.tsv",
  "Twitter-2017": "twitter2017-test.tsv",
  "SemEval-2017 topics": "semeval-2017-test-c.tsv.gz",
};

const rows = [["file", "rows", "the target's label", "the whole text's"]];
for (const [name, file] of Object.entries(FILES)) {
  const path = dataPath(`targets/${file}`);
  const [own, whole] = [(await evaluate(path, { targetColumn: "target" })).metrics, (await evaluate(path)).metrics];
  rows.push([name, String(own.count), percent(own.macroF), percent(whole.macroF)]);
}
report("Macro F toward a target", rows);
