import { expect, it } from "vitest";
import { detailJson } from "../../lexicon-jobs/annotate/detail-columns.ts";

it.each([
  [0, "0"],
  [-0.0000004, "0"],
  [0.0000006, "0.000001"],
  [-0.25, "-0.25"],
  [0.0123, "0.0123"],
  [0.1000004, "0.1"],
  [0.1234567, "0.123457"],
  [-0.9999996, "-1"],
  [140, "140"],
])("writes %d as %s", (value, expected) => expect(detailJson(value)).toBe(expected));

it("writes the rest as JSON.stringify does", () => {
  const details = {
    targets: [{ name: 'The "Ritz"\n', probabilities: { 'a "b"': 0.5, c: 0.5 } }, { name: "" }],
    sentences: [],
    absent: undefined,
    mixed: false,
  };
  expect(detailJson(details)).toBe(JSON.stringify(details));
});
