import { expect, it } from "vitest";
import { solveLogistic } from "../../../shared/learn/logistic.ts";
import { Matrix, strideOf } from "../../../shared/learn/matrix.ts";
import { Random } from "../../../shared/learn/random.ts";

const random = new Random(7);
const classes = Uint8Array.from({ length: 300 }, (_, row) => row % 3);
const rows = Array.from(classes, (k) =>
  Array.from({ length: 6 }, (_, at) => random.fraction() - 0.5 + 0.5 * (at === k)),
);
const matrix = new Matrix();
for (const row of rows) matrix.addRow([...row.keys()], row);
const prior = Float32Array.from({ length: 6 * strideOf(3) }, (_, at) => (at % strideOf(3) < 3 ? random.fraction() : 0));
const problem = {
  matrix,
  classes,
  classCount: 3,
  prior,
  rowWeights: Float64Array.from(rows, () => 0.5 + random.fraction()),
};
const settings = { loss: "logistic", cost: 0.7, tolerance: 1e-4, seed: 1 };

it.each([
  ["zero", undefined],
  ["the duals of another cost", solveLogistic(problem, { ...settings, cost: 0.1 }).duals],
])("starting from %s, stops where the objective's gradient is zero", (_, start) => {
  const { weights } = solveLogistic(problem, settings, start);
  const gradient = weights.map((weight, at) => weight - prior[at]);
  for (const [i, row] of rows.entries()) {
    const odds = [0, 1, 2].map((k) => Math.exp(row.reduce((sum, x, at) => sum + x * weights[at * strideOf(3) + k], 0)));
    for (const k of [0, 1, 2]) {
      const error = odds[k] / (odds[0] + odds[1] + odds[2]) - (classes[i] === k);
      for (const [at, x] of row.entries())
        gradient[at * strideOf(3) + k] += settings.cost * problem.rowWeights[i] * error * x;
    }
  }
  expect(Math.max(...gradient.map(Math.abs))).toBeLessThan(1e-3);
});

it("leaves the weights of a class without rows as they were", () => {
  const rowWeights = problem.rowWeights.map((weight, row) => (classes[row] === 1 ? 0 : weight));
  const { weights } = solveLogistic({ ...problem, rowWeights }, settings);
  const lane = (values, k) => values.filter((_, at) => at % strideOf(3) === k);
  expect(lane(weights, 1)).toEqual(lane(prior, 1));
  expect(lane(weights, 2)).not.toEqual(lane(prior, 2));
});
