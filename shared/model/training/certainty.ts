import type { SvmProblem } from "../../learn/svm.ts";
import { ABSENT, PerfectTable, type StoredTable } from "../../tables/perfect-table.ts";

// How firmly training fixed each weight: the diagonal of the objective's curvature, as in elastic weight
// consolidation (Kirkpatrick et al. 2017). A weight that many rows rest on should move little when a few more come.

/** Below this a feature is about as free as a new one, and is not stored. */
const NOTABLE = 1.5;

/** The certainty of the features for which it is notable. That of an unseen feature is 1. `curvature` includes C. */
export function certaintyOf(
  { matrix, rowWeights }: SvmProblem,
  features: Int32Array,
  curvature: number,
  before?: StoredTable,
): StoredTable {
  const earlier = before && new PerfectTable(before);
  const certainties = matrix.columnSquares(rowWeights).map((sum) => 1 + curvature * sum);
  const notable = [...features.keys()].filter((column) => certainties[column] > NOTABLE);
  const table = PerfectTable.of([...(earlier?.keys() ?? []), ...notable.map((column) => features[column])], 1);
  for (const key of table.keys()) table.floats[table.find(key)] = earlier?.floats[earlier.find(key)] || 1;
  for (const column of notable) table.floats[table.find(features[column])] += certainties[column] - 1;
  return table.stored;
}

/** Column scales under which the solver's pull toward each old weight is as strong as its certainty. */
export function priorScalesOf(features: Int32Array, certainty: StoredTable): Float32Array {
  const table = new PerfectTable(certainty);
  return Float32Array.from(features, (feature) =>
    table.find(feature) === ABSENT ? 1 : table.floats[table.find(feature)] ** -0.5,
  );
}
