import { MOST_CLASSES } from "../labels.ts";
import { combine } from "../tables/hash.ts";
import { type Calibration, calibrate } from "./calibration.ts";
import { strideOf } from "./matrix.ts";
import { type ScaledProblem, solveScaled } from "./scaled-svm.ts";
import { predictMargins, type SvmSettings } from "./svm.ts";

/**
 * Deals rows into folds, class by class so that each fold has its share of each.
 * Rows with the same key stay together, so that a repeated text is never tested on itself.
 */
export function assignFolds(
  keys: Int32Array,
  classes: Uint8Array,
  rows: readonly number[],
  count: number,
  seed: number,
): number[][] {
  const shuffled = keys.map((key) => combine(seed, key));
  const order = rows.toSorted((a, b) => classes[a] - classes[b] || shuffled[a] - shuffled[b]);
  const foldByKey = new Map<number, number>();
  for (const row of order) if (!foldByKey.has(keys[row])) foldByKey.set(keys[row], foldByKey.size % count);
  const folds = Array.from({ length: Math.min(count, foldByKey.size) }, (): number[] => []);
  for (const row of rows) folds[foldByKey.get(keys[row]) as number].push(row);
  return folds;
}

/** Row weights under which every class weighs the same, and the total stays as it was. */
export function balanceClasses(classes: Uint8Array, weights: Float64Array): Float64Array {
  const totals = new Float64Array(MOST_CLASSES);
  for (const [row, k] of classes.entries()) totals[k] += weights[row];
  const present = totals.filter((total) => total > 0);
  const perClass = present.reduce((sum, total) => sum + total, 0) / present.length;
  return weights.map((weight, row) => weight && (weight * perClass) / totals[classes[row]]);
}

export interface Trial extends Calibration {
  readonly cost: number;
  /** The log loss of the calibrated held-out margins. */
  readonly loss: number;
  /** Each row's margins from the fold that left it out. */
  readonly margins: Float32Array;
}

/**
 * Cross-validates the costs in rising order and returns the best. Each fold starts from its last
 * solution, and the search stops when the loss no longer falls, before the slow, large costs.
 */
export function chooseCost(
  problem: ScaledProblem,
  settings: Omit<SvmSettings, "cost">,
  costs: readonly number[],
  folds: readonly (readonly number[])[],
  onProgress?: (share: number) => void,
): Trial {
  const { matrix, rowWeights } = problem;
  const duals: Float64Array[] = [];
  let best: Trial | undefined;
  for (const [step, cost] of costs.entries()) {
    const margins = new Float32Array(matrix.rowCount * strideOf(problem.classCount));
    for (const [fold, heldOut] of folds.entries()) {
      onProgress?.((step + fold / folds.length) / costs.length);
      const others = rowWeights.slice();
      for (const row of heldOut) others[row] = 0;
      const solution = solveScaled({ ...problem, rowWeights: others }, { ...settings, cost }, duals[fold]);
      duals[fold] = solution.duals;
      predictMargins(problem, solution.weights, heldOut, margins);
    }
    const trial = { cost, margins, ...calibrate({ ...problem, margins }) };
    if (best && trial.loss >= best.loss) break;
    best = trial;
  }
  return best as Trial;
}
