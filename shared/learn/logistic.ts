import { softmax } from "./calibration.ts";
import { Random } from "./random.ts";
import { CURVATURES, type SvmProblem, type SvmSettings, type SvmSolution } from "./svm.ts";

const MOST_PASSES = 200;
/** What a tolerance of 1 allows the duals to be off by, on average, as a probability. */
const TOLERANCE_SCALE = 0.03;

/**
 * Multinomial logistic regression by stochastic dual coordinate ascent (Shalev-Shwartz and Zhang 2013). It minimises
 *
 *     ½ Σ |w_k - prior_k|² - cost · Σ rowWeight · log softmax(w·x)_y
 *
 * Unlike one-vs-rest, it can put neutral between the other two classes. A class without rows takes no part.
 */
export function solveLogistic(problem: SvmProblem, settings: SvmSettings, start?: Float64Array): SvmSolution {
  const { matrix, classes, classCount, rowWeights } = problem;
  const { weights, lanes, multiply, add } = matrix.workspace(classCount, problem.prior);
  const stride = lanes.length;
  const rows = Int32Array.from(rowWeights.keys()).filter((row) => rowWeights[row] > 0);
  const present = [...Array(classCount).keys()].filter((k) => rows.some((row) => classes[row] === k));
  const alpha = start?.slice() ?? new Float64Array(matrix.rowCount * stride);
  for (const i of start ? rows : []) {
    lanes.set(alpha.subarray(i * stride, (i + 1) * stride));
    add(i);
  }

  const random = new Random(settings.seed);
  const p = new Float64Array(present.length);
  let passes = 0;
  while (passes++ < MOST_PASSES) {
    random.shuffle(rows);
    let error = 0;
    for (const i of rows) {
      const C = settings.cost * rowWeights[i];
      const step = 1 / (1 + C * matrix.squaredNorms[i] * CURVATURES.logistic);
      multiply(i);
      for (let at = 0; at < p.length; at++) p[at] = lanes[present[at]];
      softmax(p);
      lanes.fill(0);
      for (let at = 0; at < p.length; at++) {
        const k = present[at];
        // At the optimum, each dual is C times what the row's probability falls short by.
        const residual = C * (Number(classes[i] === k) - p[at]) - alpha[i * stride + k];
        alpha[i * stride + k] += step * residual;
        lanes[k] = step * residual;
        error += Math.abs(residual) / C;
      }
      add(i);
    }
    if (error <= TOLERANCE_SCALE * settings.tolerance * rows.length) break;
  }
  return { weights: weights.slice(), duals: alpha, passes };
}
