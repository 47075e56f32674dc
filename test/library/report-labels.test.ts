import { expect, it } from "vitest";
import { report } from "../../library/report.ts";
import { modelOf, postOf } from "../shared/report/class-posts.ts";
import { freshPath } from "../support/files.ts";
import { csvWith, reportOn } from "./report-on.ts";

/** The model calls half of the posts positive. In York those are all sarcasm, so people call a quarter positive. */
const posts = Array.from({ length: 1000 }, (_, at) => ({
  id: String(570306133677760513n + BigInt(at)),
  text: `@shop ${at % 2 ? "what a wonderful, lovely trip 😍" : "what an awful, horrible trip"} ${at}`,
  city: at % 4 < 2 ? "Leeds" : "York",
  day: `2024-03-0${1 + (at % 3)}`,
  truth: at % 4 === 1 ? "positive" : "negative",
}));
const input = csvWith(posts);
const rowOf = ({ id, text, truth }) => ({ id, text, label: truth, drawn: "random" });
const sheet = posts.filter((_, at) => at % 5 === 0).map(rowOf);
const withLabels = (rows, options = {}, inputs = input) =>
  reportOn(inputs, { labels: csvWith(rows, "done.csv"), ...options });
const near = (share) => ({ share: expect.closeTo(share, 1) });

it("corrects the shares overall, by group and by period", async () => {
  const { findings, rows, html } = await withLabels(sheet, { by: "city", time: "day" });
  const { overall, by, time, labels } = findings;
  expect(labels).toEqual({ used: 200, unlabelled: 0, unused: 0 });
  expect(overall.shares.positive).toMatchObject({ counted: 500, ...near(0.25) });
  expect(overall.shares.positive.high - overall.shares.positive.low).toBeLessThan(0.1);
  expect(by.groups).toMatchObject([0.5, 0].map((share) => ({ labelled: 100, shares: { positive: near(share) } })));
  expect(time.periods.map(({ shares }) => shares.positive)).toMatchObject(Array(3).fill(near(0.25)));
  expect(by.groups[1].periods.map(({ shares }) => shares.positive)).toMatchObject(Array(3).fill(near(0)));
  expect(rows[0]).toMatchObject({ share: String(overall.shares.positive.share), labelled: "200" });
  expect(html).not.toMatch(/nine times in ten|done\.csv/);
});

const { overall } = (await withLabels(sheet)).findings;

it.each([
  ["rounded ids", (row) => ({ ...row, id: "5.7E+17" })],
  ["ids of 15 digits", (row) => ({ ...row, id: `${row.id.slice(0, 15)}000` })],
  ["a decimal comma and lost emoji", (row) => ({ ...row, id: "5,70306E+17", text: row.text.replace("😍", "??") })],
  ["guarded texts and capitals", (row) => ({ ...row, text: `'${row.text}`, label: ` ${row.label.toUpperCase()}` })],
  ["only ids and labels", ({ id, label }) => ({ label, id })],
])("joins a sheet that came back with %s", async (_, saved) => {
  expect((await withLabels(sheet.map(saved))).findings.overall).toEqual(overall);
});

it("joins ids that lost their zeros, and records' numbers across files", async () => {
  const padded = csvWith(posts.map((post, at) => ({ ...post, id: String(at + 1).padStart(6, "0") })));
  const halves = [posts.slice(0, 500), posts.slice(500)].map((half) => csvWith(half.map(({ text }) => ({ text }))));
  const numbered = sheet.map((row, at) => ({ ...row, id: 5 * at + 1 }));
  for (const inputs of [padded, halves])
    expect((await withLabels(numbered, {}, inputs)).findings.overall).toEqual(overall);
  await expect(withLabels(numbered, {}, halves.toReversed())).rejects.toThrow(/line 2: .*"1" has another text/);
});

it("prefers the very id to a copy whose id is near", async () => {
  const copies = csvWith(posts.map((post, at) => ({ ...post, text: posts[at % 2].text })));
  const rows = sheet.map((row, at) => ({ ...row, text: posts[at % 2].text }));
  expect((await withLabels(rows, { by: "city" }, copies)).findings.by.groups[1].shares.positive.share).toBeCloseTo(
    0,
    1,
  );
});

it("passes over rows without a label, and counts a post once", async () => {
  const rows = [...sheet.map((row, at) => (at % 5 ? row : { ...row, label: "" })), sheet[1]];
  expect((await withLabels(rows)).findings.labels).toEqual({ used: 160, unlabelled: 40, unused: 1 });
});

it.each([
  ["an unknown id", [...sheet, { ...sheet[0], id: "123" }], /done\.csv, line 202: No post has the id "123"/],
  [
    "uncertain rows",
    [...sheet, { ...rowOf(posts[1]), drawn: "uncertain" }],
    /line 202: .*"uncertain" and not at random/,
  ],
  ["an unknown label", [{ ...sheet[0], label: "meh" }], /line 2: "meh" is not a label.*`labelMap/],
  ["too few labels", sheet.slice(0, 5), /labels for 5 .* at least 20/],
  [
    "no ids",
    sheet.map(({ text, label }) => ({ text, label })),
    /done\.csv is not a table with the columns id and label/,
  ],
  ["one group", sheet.filter((_, at) => at % 4 < 2), /not a random sample.*100\.0% .* group "Leeds", against 50\.0%/],
  ["one answer", sheet.filter((_, at) => at % 2), /not a random sample.* to the model, against 50\.0%/],
])("refuses a sheet with %s", async (_, rows, message) => {
  await expect(withLabels(rows, { by: "city" })).rejects.toThrow(message);
});

it("warns that the top of a file is no random sample", async () => {
  const { texts } = await withLabels(posts.slice(0, 100).map(rowOf));
  expect(texts(".warning")).toEqual([expect.stringMatching(/not a random sample unless.* first 107 records/)]);
});

it("does not write over the sheet", async () => {
  const labels = csvWith(sheet, "a.summary.csv");
  await expect(report([input], labels.replace("summary.csv", "html"), { labels })).rejects.toThrow(labels);
});

it("corrects a model's own classes", async () => {
  const rows = Array.from({ length: 200 }, (_, at) => ({ id: at, text: postOf(at % 2) }));
  const labels = csvWith(rows.filter((_, at) => at % 3 === 0).map(({ id }) => ({ id, label: "ham" })));
  const options = { labels, model: await modelOf(["spam", "ham"]), language: "en" };
  const { allowsForModelError, overall } = await report([csvWith(rows)], freshPath("a.html"), options);
  expect([allowsForModelError, overall.shares.ham]).toMatchObject([true, { counted: 100, share: 1 }]);
});
