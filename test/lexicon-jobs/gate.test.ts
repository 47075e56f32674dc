import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { harmOf, objectionTo } from "../../lexicon-jobs/cloud/gate.ts";
import { distinct, rowOf } from "../../lexicon-jobs/cloud/labelled-rows.ts";
import { SHIPPED_ROWS } from "../../lexicon-jobs/cloud/protected-rows.ts";
import { worseThanChance } from "../../lexicon-jobs/cloud/worse-than-chance.ts";
import { LABELS } from "../../shared/labels.ts";
import { Confusion } from "../../shared/metrics/metrics.ts";

// biome-ignore format: a table. Rows are labels and columns answers: positive, negative, neutral, unknown.
it.each([
  ["sound labels", [[70, 10, 20], [10, 70, 20], [15, 15, 70]], undefined],
  ["a domain that the model finds neutral", [[12, 8, 80], [1, 38, 61], [6, 17, 77]], undefined],
  ["one such class alone", [[120, 80, 800], [], []], undefined],
  ["three misses", [[0, 2], [1, 0], []], undefined],
  ["an unread language", [[0, 1, 0, 500], [1, 0, 0, 500], [0, 0, 1, 500]], undefined],
  ["swapped poles, with neutral intact", [[10, 70, 20], [70, 10, 20], [0, 0, 1000]], "positive and negative"],
  ["two classes, swapped", [[2, 10], [10, 2], []], "positive and negative"],
  ["one class, all wrong", [[0, 5], [], []], "positive and negative"],
  ["negative swapped with neutral", [[70, 10, 20], [15, 15, 70], [10, 70, 20]], "negative and neutral"],
])("judges a file with %s", (_, counts, pair) => {
  const confusion = new Confusion();
  for (const [label, row] of counts.entries())
    for (const [answer, rows] of row.entries()) confusion.add(LABELS[label], LABELS[answer] ?? "unknown", rows);
  expect(worseThanChance(confusion.metrics())).toEqual(pair && expect.stringContaining(pair));
});

it("keeps one row for each text, with its commonest label or else its last", () => {
  const rows = [
    ["Fine", "positive"],
    ["fine", "positive"],
    ["fine", "negative"],
    ["meh", "neutral"],
    ["meh", "negative"],
  ].map(([text, label]) => rowOf({ text, label }));
  expect(distinct(rows).map(({ label }) => label)).toEqual(["positive", "negative"]);
});

it.each([
  ["a little of each", 0.88, 4.8, [3, 5], undefined],
  ["recall", 0.86, 5, [5, 5], "macro recall"],
  ["its mean lean", 0.9, 4.7, [5, 5], "less well"],
  ["one row", 0.9, 5, [1, 5], "moves 1 of"],
  ["one row, and gains another", 0.9, 5, [1, 9], undefined],
])("judges a model that loses %s", (_, macroRecall, meanLean, leans, harm) => {
  const rival = { protected: { macroRecall: 0.9, meanLean: 5 }, leans: [5, 5] };
  expect(harmOf({ protected: { macroRecall, meanLean }, leans }, rival)).toEqual(harm && expect.stringContaining(harm));
});

it("does not let small losses add up", () => {
  const [shipped, serving, candidate] = [5, 4.8, 4.6].map((meanLean, id) => ({
    id,
    count: 100,
    macroRecall: 0.8,
    protected: { macroRecall: 0.9, meanLean },
    leans: [],
  }));
  expect(objectionTo(candidate, [serving])).toBeUndefined();
  expect(objectionTo(candidate, [serving, shipped])).toContain("4.60, against 5.00");
});

it("ships distinct protected rows, none of which is among the shipped model's written ones", () => {
  const folder = "scripts/english/model-labelled";
  const written = readdirSync(folder, { recursive: true })
    .filter((name) => name.includes("."))
    .flatMap((name) => readFileSync(`${folder}/${name}`, "utf8").split(/[\t\n]/));
  const known = new Set(written.map((text) => text.toLowerCase()));
  expect(SHIPPED_ROWS.filter(({ text }) => known.has(text.toLowerCase()))).toEqual([]);
  expect(distinct(SHIPPED_ROWS)).toHaveLength(SHIPPED_ROWS.length);
});
