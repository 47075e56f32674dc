import { evaluate } from "../library/index.ts";
import { dataPath } from "../scripts/data-folder.ts";
import { percent } from "../shared/percent.ts";
import { TEST_FILES } from "./inputs.ts";
import { report } from "./measure.ts";

const rows = [["file", "rows", "macro recall", "accuracy", "mean F"]];
for (const [name, file] of Object.entries({ ...TEST_FILES, Finance: "other-labelled/finance-test.tsv" })) {
  const { count, macroRecall, accuracy, fAvg } = (await evaluate(dataPath(file))).metrics;
  rows.push([name, String(count), ...[macroRecall, accuracy, fAvg].map(percent)]);
}
report("The shipped model on files that it never saw", rows);
