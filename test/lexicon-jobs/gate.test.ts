import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { harmOf, LEAST_ROWS, objectionTo } from "../../lexicon-jobs/cloud/gate.ts";
import { distinct, rowOf } from "../../lexicon-jobs/cloud/labelled-rows.ts";
import { SHIPPED_GROUPS } from "../../lexicon-jobs/cloud/protected-rows.ts";
import { worseThanChance } from "../../lexicon-jobs/cloud/worse-than-chance.ts";
import { loadModel } from "../../library/index.ts";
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

/** That many rows, of which the first few are wrong. The first rows have the odd leans. */
const standing = ({ language = "en", rows = 600, wrong = 0, lean = 5, odd = [] }) => ({
  language,
  credits: Array.from({ length: rows }, (_, row) => +(row >= wrong)),
  leans: Array.from({ length: rows }, (_, row) => odd[row] ?? lean),
});
const assessed = (id, guarded, heldOut = []) => ({
  id,
  count: 100,
  macroRecall: 0.8,
  protected: guarded.map(standing),
  heldOut: heldOut.map((each) => ({ ...standing(each), leans: [] })),
});

it.each([
  ["a little of each", { wrong: 12, lean: 4.8 }, undefined],
  ["recall", { wrong: 24 }, "macro recall"],
  ["as much recall on too few rows to tell", { rows: 100, wrong: 4 }, undefined],
  ["much recall on few rows", { rows: 100, wrong: 10 }, "macro recall"],
  ["its mean lean", { lean: 4.7 }, "less well"],
  ["one row", { odd: [1] }, "moves 1 of"],
  ["one row, and gains another", { odd: [1, 9] }, undefined],
])("judges a model that loses %s", (_, own, harm) => {
  expect(harmOf(assessed("a", [own]), assessed("b", [{ rows: own.rows }]))).toEqual(
    harm && expect.stringContaining(harm),
  );
});

it("lets no gain in one language hide a loss in another, and names it", () => {
  const [before, after] = [
    [{ wrong: 100 }, { language: "es", rows: 100 }],
    [{}, { language: "es", rows: 100, wrong: 10 }],
  ];
  expect(harmOf(assessed("a", after), assessed("b", before))).toContain("100 protected rows in Spanish is 90.0");
  expect(objectionTo(assessed("a", [], after), [assessed("b", [], before)])).toContain("100 held-out rows in Spanish");
});

it("does not let small losses add up", () => {
  const [shipped, serving, candidate] = [5, 4.8, 4.6].map((lean, id) => assessed(id, [{ lean }]));
  expect(objectionTo(candidate, [serving])).toBeUndefined();
  expect(objectionTo(candidate, [serving, shipped])).toContain("4.60, against 5.00");
});

it("ships distinct protected rows for each language, none of which is among the shipped models' written ones", async () => {
  const [folder, rows] = ["scripts", SHIPPED_GROUPS.flatMap((group) => group.rows)];
  const written = readdirSync(folder, { recursive: true })
    .filter((name) => /model-labelled.*\.\w+$/.test(name))
    .flatMap((name) => readFileSync(`${folder}/${name}`, "utf8").split(/[\t\n]/));
  const known = new Set(written.map((text) => text.toLowerCase()));
  expect(rows.filter(({ text }) => known.has(text.toLowerCase()))).toEqual([]);
  expect(distinct(rows)).toHaveLength(rows.length);
  const guarded = SHIPPED_GROUPS.filter((group) => group.rows.length >= LEAST_ROWS).map(({ language }) => language);
  expect(guarded.sort()).toEqual((await loadModel()).info.languages.toSorted());
});
