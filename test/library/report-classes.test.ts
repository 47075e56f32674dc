import { readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { report, reportPaths } from "../../library/report.ts";
import { AWKWARD_CLASSES, markerOf, modelOf, postOf } from "../shared/report/class-posts.ts";
import { fileWith, freshPath } from "../support/files.ts";

/** Class k has k + 2 posts in Leeds on one day. Hull has one empty post on the next, and so no shares. */
async function reportWith(classes) {
  const posts = classes.flatMap((_, k) =>
    Array.from({ length: k + 2 }, (_, at) => [`${postOf(k)} ${at}`, "Leeds", "2024-03-01"]),
  );
  const input = fileWith("a.csv", Papa.unparse([["text", "city", "when"], ...posts, ["", "Hull", "2024-03-02"]]));
  const output = freshPath("out.html");
  await report([input], output, { model: await modelOf(classes), by: "city", time: "when", language: "en" });
  const [html, json, csv] = Object.values(reportPaths(output)).map((path) => readFileSync(path, "utf8"));
  const { document } = parseHTML(html);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map(({ textContent }) => textContent);
  return { html, all, texts, json: JSON.parse(json), rows: Papa.parse(csv, { header: true }).data };
}

const MANY = Array.from({ length: 64 }, (_, k) => `topic ${k}`);

it.each([
  ["two classes", ["spam", "ham"]],
  ["stars", ["5", "4", "3", "2", "1"]],
  ["sentiments and another", ["mixed", "negative", "positive"]],
  ["positive and neutral", ["positive", "neutral"]],
  ["awkward names", AWKWARD_CLASSES],
  ["64 classes", MANY],
])("gives each class its count, its term and its example, with %s", async (_, classes) => {
  const { json, html } = await reportWith(classes);
  for (const [k, label] of classes.entries()) {
    for (const { shares } of [json.overall, json.by.groups[0], json.time.periods[0]])
      expect(shares[label].counted).toBe(k + 2);
    expect(json.drivers[label].words).toEqual([{ term: markerOf(k), negated: false, posts: k + 2, otherPosts: 0 }]);
    expect(json.examples[label][0].text).toContain(postOf(k));
    expect(html).toContain(`<bdi>${markerOf(k)}</bdi>`);
  }
  expect(html).not.toMatch(/NaN|undefined/);
});

it("keeps the names of classes as text, in the page and the CSV", async () => {
  const { all, texts, rows } = await reportWith(AWKWARD_CLASSES);
  expect(texts(".card b")).toEqual(AWKWARD_CLASSES);
  expect(texts("figcaption")).toContain(AWKWARD_CLASSES[0]);
  expect(all("img, .note.warning")).toEqual([]);
  const hull = rows
    .filter(({ section, name }) => section === "group" && name === "Hull")
    .map(({ label, counted, share }) => [label, counted, share]);
  expect(hull).toEqual(AWKWARD_CLASSES.map((label) => [label.replace(/^=/, "'="), "0", ""]));
  expect(rows.filter(({ section }) => section === "__proto__ words")).toMatchObject([
    { name: markerOf(3), label: "__proto__", counted: "5" },
    { name: markerOf(3), label: "all but __proto__", counted: "0" },
  ]);
});

it("keeps numbered classes in the model's order", async () => {
  expect((await reportWith(["3", "2", "1"])).texts(".card b")).toEqual(["3", "2", "1"]);
});

it.each([[["mixed", "negative", "positive"]], [MANY]])(
  "gives each charted class its own colour (%#)",
  async (classes) => {
    const { all } = await reportWith(classes);
    const colours = all(".card").map(({ style }) => style.color);
    expect(new Set(colours).size).toBe(Math.min(8, classes.length));
    for (const selector of ["figure[style]", ".ranges td div"])
      expect(all(selector).map(({ style }) => style.color)).toEqual(colours);
  },
);

it("charts the eight largest of many classes, and lists all", async () => {
  const { texts } = await reportWith(MANY);
  expect(texts(".card b")).toEqual(MANY.slice(-8));
  expect(texts("th[scope=row] bdi").slice(0, 64)).toEqual(MANY.toReversed());
  expect(texts("details th[scope=col] bdi")).toEqual([...MANY, ...MANY]);
});

it("claims nothing about the error of a model with its own classes", async () => {
  const { json, html } = await reportWith(["spam", "ham"]);
  expect(json.allowsForModelError).toBe(false);
  // Wilson's 95% interval for 2 of 5: (2 + 1.92 ± 1.96 √(1.2 + 0.96)) / 8.84.
  expect(json.overall.shares.spam).toMatchObject({ low: expect.closeTo(0.1176, 3), high: expect.closeTo(0.7693, 3) });
  expect(html).toContain("sampling alone");
  expect(html).not.toMatch(/nine times in ten|[Ll]ikely|Sentiment/);
});
