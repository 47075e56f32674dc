import type { Matrix } from "./matrix.ts";
import { Random, swap } from "./random.ts";

export const LOSSES = ["hinge", "squared-hinge", "logistic"] as const;
export type Loss = (typeof LOSSES)[number];

/** The most that each loss bends, as a function of the margin. Hinge is taken as its square. */
export const CURVATURES: Record<Loss, number> = { hinge: 2, "squared-hinge": 2, logistic: 0.5 };

export interface SvmProblem {
  readonly matrix: Matrix;
  /** Each row's class, below `classCount`. */
  readonly classes: Uint8Array;
  readonly classCount: number;
  /** A row's weight, its class's weight included. Rows of weight 0 are left out. */
  readonly rowWeights: Float64Array;
  /** The weights to regularise toward, in place of zero. */
  readonly prior?: Float32Array;
}

export interface SvmSettings {
  readonly loss: Loss;
  readonly cost: number;
  /** Stop once the projected gradients span no more than this. */
  readonly tolerance: number;
  readonly seed: number;
}

export interface SvmSolution {
  /** Column c's weight for class k is at `c * strideOf(classCount) + k`. */
  readonly weights: Float32Array;
  /** The dual variables, laid out by row in the same way. They can start a solve with another cost. */
  readonly duals: Float64Array;
  readonly passes: number;
}

const MOST_PASSES = 1000;

/**
 * One-vs-rest linear SVMs by dual coordinate descent with shrinking (Hsieh et al. 2008, Algorithm 3).
 * For each class, with y = 1 for its rows and -1 for the rest, it minimises
 *
 *     ½ |w - prior|² + cost · Σ rowWeight · max(0, 1 - y w·x)^p        p = 1 (hinge) or 2 (squared hinge)
 *
 * The classes advance together, since reading a row costs more than the arithmetic on it.
 * A row is shrunk once every class would shrink it.
 */
export function solveSvm(problem: SvmProblem, settings: SvmSettings, start?: Float64Array): SvmSolution {
  const { matrix, classes, classCount, rowWeights } = problem;
  const { cost, tolerance } = settings;
  const isHinge = settings.loss === "hinge";
  const { weights, lanes, multiply, add } = matrix.workspace(classCount, problem.prior);
  const stride = lanes.length;
  const rows = Int32Array.from(rowWeights.keys()).filter((row) => rowWeights[row] > 0);
  const alpha = start?.slice() ?? new Float64Array(matrix.rowCount * stride);
  for (const i of start ? rows : []) {
    for (let k = 0; k < classCount; k++) lanes[k] = (classes[i] === k ? 1 : -1) * alpha[i * stride + k];
    add(i);
  }

  const random = new Random(settings.seed);
  // Each class's largest and smallest projected gradient in this pass, and the bounds from the last.
  const [M, m] = [new Float64Array(classCount), new Float64Array(classCount)];
  const [oldM, oldm] = [M.map(() => Infinity), m.map(() => -Infinity)];
  let active = rows.length;
  let passes = 0;
  while (passes++ < MOST_PASSES) {
    random.shuffle(rows, active);
    M.fill(-Infinity);
    m.fill(Infinity);
    for (let position = 0; position < active; position++) {
      const i = rows[position];
      const U = isHinge ? cost * rowWeights[i] : Infinity;
      const D = isHinge ? 0 : 0.5 / (cost * rowWeights[i]);
      const Q = matrix.squaredNorms[i] + D;
      let isSettled = true;
      let hasMoved = false;
      multiply(i);
      for (let k = 0; k < classCount; k++) {
        const y = classes[i] === k ? 1 : -1;
        const a = alpha[i * stride + k];
        const G = y * lanes[k] - 1 + D * a;
        lanes[k] = 0;
        if ((a === 0 && G > oldM[k]) || (a === U && G < oldm[k])) continue;
        isSettled = false;
        const PG = (a === 0 && G > 0) || (a === U && G < 0) ? 0 : G;
        if (PG > M[k]) M[k] = PG;
        if (PG < m[k]) m[k] = PG;
        if (PG === 0) continue;
        alpha[i * stride + k] = Math.min(Math.max(a - G / Q, 0), U);
        lanes[k] = y * (alpha[i * stride + k] - a);
        hasMoved = true;
      }
      if (hasMoved) add(i);
      if (isSettled) swap(rows, position--, --active);
    }
    const hasConverged = M.every((most, k) => Math.max(most, 0) - Math.min(m[k], 0) <= tolerance);
    if (hasConverged && oldM.every((most) => most === Infinity) && oldm.every((least) => least === -Infinity)) break;
    // Convergence on the shrunk problem is checked once more on the whole of it.
    if (hasConverged) active = rows.length;
    for (let k = 0; k < classCount; k++) {
      oldM[k] = hasConverged || M[k] <= 0 ? Infinity : M[k];
      oldm[k] = hasConverged || m[k] >= 0 ? -Infinity : m[k];
    }
  }
  return { weights: weights.slice(), duals: alpha, passes };
}

/** Each given row's margin for each class, written into `margins` at `row * strideOf(classCount) + class`. */
export function predictMargins(
  { matrix, classCount }: Pick<SvmProblem, "matrix" | "classCount">,
  weights: Float32Array,
  rows: Iterable<number>,
  margins: Float32Array,
): void {
  const { lanes, multiply } = matrix.workspace(classCount, weights);
  for (const row of rows) {
    multiply(row);
    margins.set(lanes, row * lanes.length);
  }
}
