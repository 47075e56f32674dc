import { combine } from "../tables/hash.ts";
import { strideOf } from "./matrix.ts";

/** Class k's logit is `scales[k] * margin + offsets[k]`, and the probabilities are their softmax. */
export interface Calibration {
  readonly scales: readonly number[];
  readonly offsets: readonly number[];
}

/** For margins that are logits already. */
export const unchanged = (classCount: number): Calibration => ({
  scales: new Array(classCount).fill(1),
  offsets: new Array(classCount).fill(0),
});

export interface HeldOutMargins {
  /** Row r's margin for class k is at `r * strideOf(classCount) + k`. */
  readonly margins: Float32Array;
  readonly classes: Uint8Array;
  readonly classCount: number;
  /** Their totals by class are the class shares that the probabilities will assume. */
  readonly rowWeights: Float64Array;
}

// A weak Gaussian prior and a floor keep a handful of rows from flattening or reversing the margins.
const USUAL_SCALE = 2;
const LEAST_SCALE = 0.5;
const PRIOR_STRENGTH = 1;
const LEAST_SAMPLE = 2000;

/** Multinomial Platt scaling, by Newton's method. `loss` is the weighted mean log loss that it reaches. */
export function calibrate(data: HeldOutMargins, usualScale = USUAL_SCALE): Calibration & { loss: number } {
  const { classCount } = data;
  const prior = Array.from({ length: 2 * classCount }, (_, index) => (index < classCount ? usualScale : 0));
  let parameters: number[] = prior;
  let current = differentiate(data, parameters, prior);
  for (let length = 1; length > 0.01; ) {
    const step = solveLinear(current.hessian, current.gradient);
    const tried = parameters.map((value, index) =>
      Math.max(value - length * step[index], index < classCount ? LEAST_SCALE : -Infinity),
    );
    const next = differentiate(data, tried, prior);
    if (next.loss < current.loss * (1 - 1e-7)) [parameters, current, length] = [tried, next, 1];
    else length /= 4;
  }
  const totalWeight = data.rowWeights.reduce((sum, weight) => sum + weight, 0);
  return {
    scales: parameters.slice(0, classCount),
    offsets: parameters.slice(classCount),
    loss: current.loss / totalWeight,
  };
}

/** Replaces logits with their probabilities. */
export function softmax(values: Float64Array): void {
  // Any logit will do as the zero unless another would overflow, and looking for the largest costs time.
  let zero = values[0];
  for (let k = 1; k < values.length; k++) if (values[k] > zero + 300) zero = values[k];
  let total = 0;
  for (let k = 0; k < values.length; k++) {
    values[k] = values[k] === zero ? 1 : Math.exp(values[k] - zero);
    total += values[k];
  }
  for (let k = 0; k < values.length; k++) values[k] /= total;
}

interface Derivatives {
  readonly loss: number;
  readonly gradient: number[];
  readonly hessian: number[][];
}

/** The parameters are every class's scale, then every class's offset. */
function differentiate(data: HeldOutMargins, parameters: number[], prior: number[]): Derivatives {
  const { margins, classes, classCount, rowWeights } = data;
  const gradient = parameters.map((value, index) => PRIOR_STRENGTH * (value - prior[index]));
  const hessian = parameters.map((_, i) => parameters.map((_, j) => (i === j ? PRIOR_STRENGTH : 0)));
  const chances = new Float64Array(classCount);
  const inputs = new Float64Array(2 * classCount).fill(1);
  let loss = gradient.reduce((sum, pull) => sum + pull ** 2 / (2 * PRIOR_STRENGTH), 0);
  const stride = strideOf(classCount);
  // The Hessian only steers the search, so with many classes a sample of the rows will do. That keeps the time linear in them.
  const oneIn = Math.max(1, Math.min(Math.floor(classCount ** 2 / 16), Math.floor(classes.length / LEAST_SAMPLE)));
  for (let row = 0; row < classes.length; row++) {
    const weight = rowWeights[row];
    if (weight === 0) continue;
    for (let k = 0; k < classCount; k++) {
      inputs[k] = margins[row * stride + k];
      chances[k] = parameters[k] * inputs[k] + parameters[classCount + k];
    }
    softmax(chances);
    loss -= weight * Math.log(chances[classes[row]] + Number.MIN_VALUE);
    const isSampled = (combine(1, row) >>> 8) % oneIn === 0;
    for (let i = 0; i < inputs.length; i++) {
      const k = i % classCount;
      gradient[i] += weight * inputs[i] * (chances[k] - Number(classes[row] === k));
      for (let j = 0; isSampled && j < inputs.length; j++) {
        const l = j % classCount;
        hessian[i][j] += oneIn * weight * inputs[i] * inputs[j] * chances[k] * (Number(k === l) - chances[l]);
      }
    }
  }
  return { loss, gradient, hessian };
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solveLinear(matrix: readonly number[][], target: readonly number[]): number[] {
  const rows = matrix.map((row, index) => [...row, target[index]]);
  for (const [index, pivot] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[index] / pivot[index];
      for (let column = 0; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row, index) => row[target.length] / row[index]);
}
