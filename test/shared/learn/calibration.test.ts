import { expect, it } from "vitest";
import { calibrate } from "../../../shared/learn/calibration.ts";
import { assignFolds, balanceClasses } from "../../../shared/learn/cross-validation.ts";
import { strideOf } from "../../../shared/learn/matrix.ts";
import { Random } from "../../../shared/learn/random.ts";

it("recovers the scales and offsets that made the labels", () => {
  const [scales, offsets, count, random] = [[3, 1, 2], [0.5, -0.5, 0], 30_000, new Random(3)];
  const margins = Float32Array.from({ length: count * strideOf(3) }, () => 2 * random.fraction() - 1);
  const classes = Uint8Array.from({ length: count }, (_, row) => {
    const gumbel = () => -Math.log(-Math.log(random.fraction()));
    const noisy = scales.map((scale, k) => scale * margins[row * strideOf(3) + k] + offsets[k] + gumbel());
    return noisy.indexOf(Math.max(...noisy));
  });
  const fitted = calibrate({ margins, classes, classCount: 3, rowWeights: new Float64Array(count).fill(1) });
  for (const k of [0, 1, 2]) {
    expect(Math.abs(fitted.scales[k] - scales[k])).toBeLessThan(0.1);
    expect(Math.abs(fitted.offsets[k] - offsets[k])).toBeLessThan(0.1);
  }
});

it("never reverses the margins, however wrong the held-out rows are", () => {
  const classes = Uint8Array.from({ length: 40 }, (_, row) => row % 2);
  const margins = Float32Array.from({ length: 40 * strideOf(3) }, (_, at) =>
    at % strideOf(3) === classes[at >> 2] ? -1 : 1,
  );
  const { scales } = calibrate({ margins, classes, classCount: 2, rowWeights: new Float64Array(40).fill(1) });
  expect(Math.min(...scales)).toBeGreaterThan(0);
});

it("deals each class evenly into folds, and keeps repeated texts together", () => {
  const keys = Int32Array.from({ length: 40 }, (_, row) => row % 20);
  const classes = Uint8Array.from(keys, (key) => Number(key < 5));
  const folds = assignFolds(keys, classes, [...keys.keys()], 5, 1);
  expect(folds.map((rows) => rows.filter((row) => classes[row] === 1).length)).toEqual([2, 2, 2, 2, 2]);
  expect(folds.map((rows) => new Set(rows.map((row) => keys[row])).size)).toEqual([4, 4, 4, 4, 4]);
});

it("balances classes and keeps the total weight", () => {
  expect([...balanceClasses(Uint8Array.of(0, 0, 1), Float64Array.of(1, 3, 2))]).toEqual([0.75, 2.25, 3]);
});
