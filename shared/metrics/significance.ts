import { type Label, UNKNOWN_LABEL } from "../labels.ts";
import { Random } from "../learn/random.ts";
import type { Interval } from "./intervals.ts";
import { Confusion, labelsAmong, type Metrics, metricsOf } from "./metrics.ts";

export type Measure = "accuracy" | "macroRecall" | "macroF" | "fAvg";

const ROUNDS = 1000;

/**
 * One-tailed approximate randomization (Yeh 2000): how often swapping two systems' answers at random puts one
 * as far ahead as it really is.
 */
export function randomizationTest(
  truth: readonly Label[],
  first: readonly Label[],
  second: readonly Label[],
  measure: Measure,
): number {
  const observed = metricsOf(truth, first)[measure] - metricsOf(truth, second)[measure];
  const [agreed, disputed, random] = [new Confusion(labelsAmong(truth, first, second)), [] as number[], new Random(1)];
  for (const [row, label] of truth.entries()) {
    if (first[row] === second[row]) agreed.add(label, first[row]);
    else disputed.push(row);
  }
  let asExtreme = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const sides = [agreed.copy(), agreed.copy()];
    for (const row of disputed) {
      const side = random.below(2);
      sides[side].add(truth[row], first[row]);
      sides[1 - side].add(truth[row], second[row]);
    }
    const gap = sides[0].metrics()[measure] - sides[1].metrics()[measure];
    if (gap * Math.sign(observed) >= Math.abs(observed) - 1e-12) asExtreme++;
  }
  return (asExtreme + 1) / (ROUNDS + 1);
}

/** Past this many rows the resamples are smaller, and their spread is scaled down to match. */
const LARGEST_RESAMPLE = 20_000;

/** 95% percentile bootstrap intervals. Rows differ only by their cell of the confusion matrix, so it needs no more. */
export function bootstrapIntervals(metrics: Metrics): Record<Measure, Interval> {
  const labels = Object.keys(metrics.classes);
  const cells = labels.flatMap((truth) => [...labels, UNKNOWN_LABEL].map((predicted) => [truth, predicted] as const));
  let rows = 0;
  const bounds = cells.map(([truth, predicted]) => (rows += metrics.confusion[truth][predicted]));
  const [size, random] = [Math.min(rows, LARGEST_RESAMPLE), new Random(1)];
  // A binary search finds each draw's cell.
  const firstStep = 2 ** Math.floor(Math.log2(cells.length));
  const resamples = Array.from({ length: ROUNDS }, () => {
    const [counts, confusion] = [new Int32Array(cells.length), new Confusion(labels)];
    for (let draw = 0; draw < size; draw++) {
      const row = random.fraction() * rows;
      let cell = 0;
      for (let step = firstStep; step > 0; step >>= 1)
        cell += step * +(bounds[Math.min(cell + step, bounds.length) - 1] <= row);
      counts[cell]++;
    }
    for (const [cell, [truth, predicted]] of cells.entries()) confusion.add(truth, predicted, counts[cell]);
    return confusion.metrics();
  });
  const intervalOf = (measure: Measure): Interval => {
    const sorted = Float64Array.from(resamples, (resample) => resample[measure]).sort();
    const at = (share: number): number =>
      metrics[measure] + (sorted[share * ROUNDS] - metrics[measure]) * Math.sqrt(size / rows);
    return { low: at(0.025), high: at(0.975) };
  };
  return {
    accuracy: intervalOf("accuracy"),
    macroRecall: intervalOf("macroRecall"),
    macroF: intervalOf("macroF"),
    fAvg: intervalOf("fAvg"),
  };
}
