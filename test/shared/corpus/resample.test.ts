import { expect, test } from "vitest";
import { resample } from "../../../shared/corpus/resample.ts";
import { LABELS } from "../../../shared/labels.ts";

const rows = Array.from({ length: 318 }, (_, id) => ({ id, label: LABELS[id % 3] }));
const GENERAL = { positive: 29, negative: 18, neutral: 53 };

test("draws the largest subset with the proportions, each row once and in order", () => {
  const drawn = resample(rows, GENERAL, 1);
  expect(LABELS.map((label) => drawn.filter((row) => row.label === label).length)).toEqual([58, 36, 106]);
  expect(drawn.every((row, index) => index === 0 || row.id > drawn[index - 1].id)).toBe(true);
});

test("the seed decides the draw", () => {
  expect(resample(rows, GENERAL, 1)).toEqual(resample(rows, GENERAL, 1));
  expect(resample(rows, GENERAL, 1)).not.toEqual(resample(rows, GENERAL, 2));
});

test("a class may be left out, but one that is asked for must have rows", () => {
  const polar = resample(rows, { positive: 1, negative: 1 }, 1);
  expect(polar).toHaveLength(212);
  expect(() => resample(polar, GENERAL, 1)).toThrow("no neutral rows");
});
