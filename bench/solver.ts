import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { loadModel } from "../library/index.ts";
import { Extractor } from "../shared/features/extractor.ts";
import { RECIPES } from "../shared/features/recipes.ts";
import type { Sentiment } from "../shared/labels.ts";
import { LABELS } from "../shared/labels.ts";
import { strideOf } from "../shared/learn/matrix.ts";
import { type Loss, predictMargins, solveSvm } from "../shared/learn/svm.ts";
import { extractTrainingSet } from "../shared/model/training/training-set.ts";
import { semevalTraining } from "./inputs.ts";
import { outputOf, PYTHON, report, scratch, secondsInTurns, times } from "./measure.ts";

const COST = 0.02;
const TOLERANCE = 0.1;
const LIBLINEAR_SOLVERS = { "squared-hinge": "1", hinge: "3" } as const;

const examples = await semevalTraining();
const { matrix } = extractTrainingSet(new Extractor(RECIPES.fast, (await loadModel()).data.resources), examples);
const classes = Uint8Array.from(examples, ({ label }) => LABELS.indexOf(label as Sentiment));
const problem = { matrix, classes, classCount: 3, rowWeights: new Float64Array(classes.length).fill(1) };

const [matrixFile, modelFile] = [scratch("matrix.txt"), scratch("liblinear.model")];
writeFileSync(matrixFile, "");
for (const [row, k] of classes.entries()) {
  const { columns, values } = matrix.row(row);
  const order = [...columns.keys()].sort((a, b) => columns[a] - columns[b]);
  appendFileSync(
    matrixFile,
    `${k} ${order.map((at) => `${columns[at] + 1}:${values[at].toPrecision(9)}`).join(" ")}\n`,
  );
}

function liblinearWeights(): Float32Array {
  const [header, body] = readFileSync(modelFile, "utf8").split("\nw\n");
  const order = (/label (.*)/.exec(header)?.[1] ?? "").split(" ").map(Number);
  const weights = new Float32Array(matrix.columnCount * strideOf(3));
  for (const [at, value] of body.trim().split(/\s+/).entries())
    weights[Math.floor(at / 3) * strideOf(3) + order[at % 3]] = Number(value);
  return weights;
}

/** The primal objective, summed over the three classes. */
function objective(weights: Float32Array, loss: Loss): number {
  const margins = new Float32Array(classes.length * strideOf(3));
  predictMargins({ matrix, classCount: 3 }, weights, classes.keys(), margins);
  let sum = weights.reduce((total, weight) => total + weight ** 2 / 2, 0);
  for (const [row, own] of classes.entries()) {
    for (const k of LABELS.keys()) {
      sum +=
        COST * Math.max(0, 1 - (own === k ? 1 : -1) * margins[row * strideOf(3) + k]) ** (loss === "hinge" ? 1 : 2);
    }
  }
  return sum;
}

/** Through its Python binding, so that only the solving is timed. */
const LIBLINEAR = `import statistics, sys, time
from liblinearutil import problem, save_model, svm_read_problem, train
given, seconds = problem(*svm_read_problem(sys.argv[1])), []
for _ in range(5):
    start = time.time()
    model = train(given, sys.argv[3])
    seconds.append(time.time() - start)
save_model(sys.argv[2], model)
print(statistics.median(seconds))`;

const rows = (["squared-hinge", "hinge"] as const).map((loss) => {
  const flags = `-q -s ${LIBLINEAR_SOLVERS[loss]} -c ${COST} -e ${TOLERANCE}`;
  const theirs = Number(outputOf([PYTHON, "-c", LIBLINEAR, matrixFile, modelFile, flags]));
  const solve = (): Float32Array => solveSvm(problem, { loss, cost: COST, tolerance: TOLERANCE, seed: 1 }).weights;
  const [ours] = secondsInTurns([solve]);
  const objectives = [solve(), liblinearWeights()].map((weights) => objective(weights, loss));
  const gap = `${(100 * (objectives[0] / objectives[1] - 1)).toFixed(4)}%`;
  return [
    loss,
    ...objectives.map((value) => value.toFixed(3)),
    gap,
    `${ours.toFixed(2)} s`,
    `${theirs.toFixed(2)} s`,
    times(theirs / ours),
  ];
});
report(`Three one-vs-rest SVMs on ${matrix.rowCount} rows and ${matrix.columnCount} columns, one thread`, [
  ["loss", "objective", "LIBLINEAR's", "difference", "time", "LIBLINEAR's", ""],
  ...rows,
]);
