import { expect, test } from "vitest";
import { cohensKappa } from "../../../shared/metrics/kappa.ts";

test.each([
  ["ppnnuupnup", "pnnnuppnuu", 0.5522388059701493],
  ["aabbx", "abbcc", 0.21052631578947378],
])("kappa of %s and %s is that of scikit-learn", (first, second, kappa) => {
  expect(cohensKappa([...first], [...second])).toBeCloseTo(kappa, 12);
});
