import { expect, test } from "vitest";
import { areaUnderCurve, spearman } from "../../../shared/metrics/ranks.ts";

test("Spearman's correlation with ties is that of SciPy", () => {
  expect(spearman([1, 2, 2, 3, 10, 10], [2, 1, 4, 4, 4, 9])).toBeCloseTo(0.750366479376867, 12);
});

test("the area under the curve with ties is that of scikit-learn", () => {
  expect(areaUnderCurve([3, 0, 0, -1, 2], [0, -2, 2, -1])).toBeCloseTo(0.7000000000000001, 12);
});
