import { strideOf } from "../../learn/matrix.ts";
import { ABSENT, PerfectTable, type StoredTable } from "../../tables/perfect-table.ts";
import { weightWidthOf } from "../format/model-data.ts";

/** Weights as the solver lays them out: `features[c]` has `weights[c * strideOf(classCount) + k]` for class k. */
export interface FeatureWeights {
  readonly features: Int32Array;
  readonly weights: Float32Array;
  readonly classCount: number;
}

/** A table's weights for the given features. */
export function weightsFor(features: Int32Array, stored: StoredTable, classCount: number): FeatureWeights {
  const [table, stride] = [new PerfectTable(stored), strideOf(classCount)];
  const weights = new Float32Array(features.length * stride);
  for (const [column, feature] of features.entries()) {
    const at = table.find(feature);
    if (at !== ABSENT) weights.set(table.floats.subarray(at, at + classCount), column * stride);
  }
  return { features, weights, classCount };
}

/** Keeps the `most` features whose weights are largest. The rest change little and would treble the file. */
export function strongest(all: FeatureWeights, most: number): FeatureWeights {
  const { features, classCount } = all;
  const sizes = Float32Array.from(features, (_, column) => Math.hypot(...weightsAt(all, column)));
  const threshold = sizes.toSorted()[sizes.length - most - 1] ?? 0;
  const kept = Int32Array.from(features.keys()).filter((column) => sizes[column] > threshold);
  const weights = new Float32Array(kept.length * strideOf(classCount));
  for (const [index, column] of kept.entries()) weights.set(weightsAt(all, column), index * strideOf(classCount));
  return { features: kept.map((column) => features[column]), weights, classCount };
}

/** A table with up to `most` of the largest changes that training made to it. The `frozen` classes get none. */
export function updated(
  base: StoredTable,
  learned: FeatureWeights,
  frozen: readonly number[],
  most: number,
): StoredTable {
  const { classCount } = learned;
  const before = weightsFor(learned.features, base, classCount).weights;
  const isFrozen = (at: number): boolean => frozen.includes(at % strideOf(classCount));
  const differences = learned.weights.map((weight, at) => (isFrozen(at) ? 0 : weight - before[at]));
  const { features, weights: changes } = strongest({ ...learned, weights: differences }, most);
  const weights = weightsFor(features, base, classCount).weights.map((weight, at) => weight + changes[at]);
  return weightTable([weightsFor(new PerfectTable(base).keys(), base, classCount), { features, weights, classCount }]);
}

/** Where two layers have the same feature, the later one holds. */
export function weightTable(layers: readonly FeatureWeights[]): StoredTable {
  const table = PerfectTable.of(
    layers.flatMap(({ features }) => Array.from(features)),
    weightWidthOf(layers[0].classCount),
  );
  for (const layer of layers) {
    for (const [column, feature] of layer.features.entries())
      table.floats.set(weightsAt(layer, column), table.find(feature));
  }
  return table.stored;
}

function weightsAt({ weights, classCount }: FeatureWeights, column: number): Float32Array {
  return weights.subarray(column * strideOf(classCount), column * strideOf(classCount) + classCount);
}
