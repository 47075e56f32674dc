import { solveLogistic } from "./logistic.ts";
import { strideOf } from "./matrix.ts";
import { type SvmProblem, type SvmSettings, type SvmSolution, solveSvm } from "./svm.ts";

export interface ScaledProblem extends SvmProblem {
  /** A factor for each column, worked out from the rows that are trained on. A factor of 0 leaves the column out. */
  readonly scalesFor?: (rowWeights: Float64Array) => Float32Array;
}

/** Solves on the scaled columns, and gives the weights that do the same on the unscaled ones. */
export function solveScaled(problem: ScaledProblem, settings: SvmSettings, start?: Float64Array): SvmSolution {
  const scales = problem.scalesFor?.(problem.rowWeights);
  const solve = settings.loss === "logistic" ? solveLogistic : solveSvm;
  if (!scales) return solve(problem, settings, start);
  const stride = strideOf(problem.classCount);
  const prior = problem.prior?.map((weight, at) => scales[(at / stride) | 0] && weight / scales[(at / stride) | 0]);
  const solution = solve({ ...problem, matrix: problem.matrix.scaled(scales), prior }, settings, start);
  for (let at = 0; at < solution.weights.length; at++) solution.weights[at] *= scales[(at / stride) | 0];
  return solution;
}

/**
 * Naive Bayes weighting (Wang and Manning 2012) for the given columns. The classes share one matrix, so a column
 * gets the largest size that its log-count ratio has for any class against the rest.
 */
export function naiveBayesScales(
  { matrix, classes, classCount, rowWeights }: SvmProblem,
  isWeighted: Uint8Array,
): Float32Array {
  const { weights: counts, lanes, add } = matrix.workspace(classCount);
  for (let row = 0; row < matrix.rowCount; row++) {
    if (rowWeights[row] === 0) continue;
    lanes.fill(0)[classes[row]] = 1;
    add(row);
  }
  const countsOf = (column: number): Float32Array =>
    counts.subarray(column * lanes.length, (column + 1) * lanes.length);
  const totals = new Float64Array(classCount);
  for (let column = 0; column < matrix.columnCount; column++)
    for (let k = 0; isWeighted[column] && k < classCount; k++) totals[k] += counts[column * lanes.length + k];
  const total = totals.reduce((sum, each) => sum + each);
  const scales = new Float32Array(matrix.columnCount).fill(1);
  for (let column = 0; column < matrix.columnCount; column++) {
    if (!isWeighted[column]) continue;
    const byClass = countsOf(column);
    const all = byClass.reduce((sum, count) => Math.fround(sum + count));
    let odds = 1;
    for (let k = 0; k < classCount; k++) {
      // Smoothed by the class's share, so that a rare class does not make every rare word look like its own.
      const share = (totals[k] + 1) / (total + 2);
      const own = byClass[k];
      const ratio = (own / share + 2) / ((all - own) / (1 - share) + 2);
      odds = Math.max(odds, ratio, 1 / ratio);
    }
    scales[column] = Math.log(odds);
  }
  return scales;
}
