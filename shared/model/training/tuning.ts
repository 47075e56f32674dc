import { areSentiments, type Label } from "../../labels.ts";
import type { Calibration } from "../../learn/calibration.ts";
import { strideOf } from "../../learn/matrix.ts";
import { type Metrics, metricsOf } from "../../metrics/metrics.ts";

/** Some of the examples, and what they are to be learned as. */
export interface LabelledRows {
  readonly rows: readonly number[];
  readonly labels: readonly Label[];
  /** Each row's index in `labels`. */
  readonly classes: Uint8Array;
}

interface Calibrated {
  readonly calibration: Calibration;
  readonly classShares: readonly number[];
}

/** What held-out rows settle. */
export interface Tuning extends Calibrated {
  /** For each of the rows, from the fold that left it out. */
  readonly heldOut: readonly Label[];
  readonly metrics: Metrics;
}

/** Held-out margins, with their calibration for equal class shares. */
type Trial = Calibration & { readonly margins: Float32Array };

export const DEFAULT_FOLDS = 5;
/** Class shares to try: the data's own to these powers, from equal shares up to the data's. */
const SHARE_POWERS = [0, 0.25, 0.5, 0.75, 1];

/** Chooses the class shares. A few new rows should not overturn a calibration that rests on many, so a `base` keeps its own. */
export function settle(task: LabelledRows, trial: Trial, hasEqualShares?: boolean, base?: Calibrated): Tuning {
  if (base) return tuningOf(task, trial, base);
  const tunings = (hasEqualShares && areSentiments(task.labels) ? [0] : SHARE_POWERS).map((power) =>
    tuningOf(task, trial, withShares(task, trial, power)),
  );
  const quality = ({ metrics }: Tuning): number => (task.labels.length > 2 ? metrics.fAvg : metrics.accuracy);
  return tunings.reduce((best, tuning) => (quality(tuning) > quality(best) ? tuning : best));
}

/** The trial is calibrated for equal shares, and Bayes' rule moves it to any others. */
function withShares({ rows, labels, classes }: LabelledRows, trial: Trial, power: number): Calibrated {
  const sizes = labels.map((_, k) => Math.max(1, rows.filter((row) => classes[row] === k).length) ** power);
  const classShares = sizes.map((size) => size / sizes.reduce((sum, each) => sum + each));
  const offsets = trial.offsets.map((offset, k) => offset + Math.log(classShares[k] * labels.length));
  return { calibration: { scales: trial.scales, offsets }, classShares };
}

function tuningOf(
  { rows, labels, classes }: LabelledRows,
  trial: Trial,
  { calibration, classShares }: Calibrated,
): Tuning {
  const heldOut = winners(trial.margins, rows, labels, calibration);
  const truth = rows.map((row) => labels[classes[row]]);
  return { calibration, classShares, heldOut, metrics: metricsOf(truth, heldOut, labels) };
}

export function winners(
  margins: Float32Array,
  rows: readonly number[],
  labels: readonly Label[],
  calibration?: Calibration,
): Label[] {
  const logit = (row: number, k: number): number =>
    margins[row * strideOf(labels.length) + k] * (calibration?.scales[k] ?? 1) + (calibration?.offsets[k] ?? 0);
  return rows.map((row) => labels[labels.reduce((best, _, k) => (logit(row, k) > logit(row, best) ? k : best), 0)]);
}
