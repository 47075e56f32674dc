import { describe, expect, it } from "vitest";
import { Matrix, strideOf } from "../../../shared/learn/matrix.ts";
import { Random } from "../../../shared/learn/random.ts";
import { solveSvm } from "../../../shared/learn/svm.ts";

function problemOf(rows, classes, rowWeights = classes.map(() => 1)) {
  const matrix = new Matrix();
  for (const row of rows) matrix.addRow([...row.keys()], row);
  const classCount = Math.max(...classes) + 1;
  return { matrix, classes: Uint8Array.from(classes), classCount, rowWeights: Float64Array.from(rowWeights) };
}

const settings = { loss: "hinge", cost: 1, tolerance: 1e-4, seed: 1 };

describe("on the points 1 and -1, solved by hand", () => {
  const problem = problemOf([[1], [-1]], [0, 1]);

  it.each([
    ["hinge", 0.1, 0.2],
    ["hinge", 10, 1],
    ["squared-hinge", 0.25, 0.5],
  ])("%s with C = %f gives %f", (loss, cost, weight) => {
    const { weights } = solveSvm(problem, { ...settings, loss, cost });
    expect(weights[0]).toBeCloseTo(weight, 3);
    expect(weights[1]).toBeCloseTo(-weight, 3);
  });

  it("moves from the prior, not from zero", () => {
    const { weights } = solveSvm({ ...problem, prior: Float32Array.of(0.5, -3, 0, 0) }, { ...settings, cost: 0.1 });
    expect(weights[0]).toBeCloseTo(0.7, 3);
    expect(weights[1]).toBeCloseTo(-3, 3);
  });
});

describe.each(["hinge", "squared-hinge"])("with %s loss on noisy data", (loss) => {
  const random = new Random(7);
  const classes = Array.from({ length: 300 }, (_, row) => row % 3);
  const rows = classes.map((k) => Array.from({ length: 9 }, (_, axis) => random.fraction() - 0.5 + 0.5 * (axis === k)));
  const rowWeights = classes.map(() => 0.5 + random.fraction());

  it("closes the duality gap, which proves each class's solution optimal", () => {
    const { weights, duals } = solveSvm(problemOf(rows, classes, rowWeights), { ...settings, loss });
    for (const k of [0, 1, 2]) {
      const w = rows[0].map((_, axis) => weights[axis * strideOf(3) + k]);
      const half = w.reduce((sum, value) => sum + value ** 2, 0) / 2;
      let [primal, dual] = [half, -half];
      for (const [i, row] of rows.entries()) {
        const margin = (classes[i] === k ? 1 : -1) * row.reduce((sum, value, axis) => sum + value * w[axis], 0);
        const alpha = duals[i * strideOf(3) + k];
        primal += rowWeights[i] * Math.max(0, 1 - margin) ** (loss === "hinge" ? 1 : 2);
        dual += loss === "hinge" ? alpha : alpha - alpha ** 2 / (4 * rowWeights[i]);
      }
      expect(Math.abs(primal - dual) / primal).toBeLessThan(1e-4);
    }
  });

  it("treats a weight of 2 as the row twice, and 0 as no row", () => {
    const weighted = problemOf(
      rows,
      classes,
      classes.map((_, row) => (row < 150 ? 2 : 0)),
    );
    const twice = (items) => [...items.slice(0, 150), ...items.slice(0, 150)];
    const [a, b] = [weighted, problemOf(twice(rows), twice(classes))].map((each) =>
      solveSvm(each, { ...settings, loss }),
    );
    for (const [at, weight] of a.weights.entries()) expect(weight).toBeCloseTo(b.weights[at], 2);
  });

  it("reaches the same solution from that of another cost", () => {
    const problem = problemOf(rows, classes);
    const { duals } = solveSvm(problem, { ...settings, loss, cost: 0.1 });
    const [warm, cold] = [duals, undefined].map((start) => solveSvm(problem, { ...settings, loss }, start).weights);
    for (const [at, weight] of warm.entries()) expect(weight).toBeCloseTo(cold[at], 2);
  });
});
