import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { annotate, loadModel } from "../../library/index.ts";
import { fileWith, freshPath, jsonLines } from "../support/files.ts";
import { inventPosts, tweetLike } from "../support/posts.ts";

const model = await loadModel();

async function annotated(inputs, name, options = {}) {
  const output = freshPath(name);
  await annotate(inputs, output, { model, ...options });
  return (name.endsWith(".gz") ? gunzipSync(readFileSync(output)) : readFileSync(output)).toString();
}

const asJsonLines = (texts) => fileWith("in.jsonl", texts.map((text) => JSON.stringify({ text })).join("\n"));
const parseCsv = (csv) => Papa.parse(csv.slice(0, -1), { header: true, newline: "\n" }).data;

it("writes each text verbatim, with the library's result", async () => {
  const texts = fc.sample(tweetLike, 200);
  const records = jsonLines(await annotated([asJsonLines(texts)], "out.jsonl"));
  expect(records.map(({ id, text }) => [id, text])).toEqual(texts.map((text, at) => [String(at + 1), text]));
  for (const { text, sentiment } of records) {
    const { label, score, coverage, probabilities, language } = model.score(text);
    const near = (value) => expect.closeTo(value, 5);
    const chances = Object.fromEntries(Object.entries(probabilities).map(([key, value]) => [key, near(value)]));
    expect(sentiment).toEqual({
      label,
      score: near(score),
      coverage: near(coverage),
      probabilities: chances,
      language,
    });
    expect(Object.values(sentiment.probabilities).reduce((sum, value) => sum + value)).toBeCloseTo(1, 12);
  }
});

it("gives the same bytes, in order, on any number of threads", async () => {
  const texts = inventPosts(250_000).map(({ text }) => text);
  const input = fileWith("in.txt.gz", gzipSync(texts.join("\n"), { level: 1 }));
  const alone = await annotated([input], "out.tsv", { threads: 1 });
  expect(alone.split("\n").at(-2).split("\t", 2)).toEqual(["250000", expect.stringContaining(texts.at(-1))]);
  expect((await annotated([input], "out.tsv.gz", { threads: 3 })) === alone).toBe(true);
});

it("keeps every column of every table, and overwrites none", async () => {
  const first = fileWith("a.csv", "text,Sentiment_Label,note\nlovely,mine,x\n");
  const second = fileWith("b.tsv", "note\ttext\tcity\ny\tawful\tLeeds\n");
  expect(parseCsv(await annotated([first, second], "out.csv"))).toMatchObject([
    { text: "lovely", Sentiment_Label: "mine", note: "x", city: "", sentiment2_label: "positive" },
    { text: "awful", Sentiment_Label: "", note: "y", city: "Leeds", sentiment2_label: "negative" },
  ]);
});

it("keeps formulas as text in tables, leaves numbers alone, and reads its own escapes back", async () => {
  const texts = ["=1+1", "@bob hi", "-so, so", "+44 20", "'=quoted", "'tis fine", "-1.5", "two\nlines"];
  const csv = await annotated([asJsonLines(texts)], "out.csv");
  const cells = parseCsv(csv).map(({ text }) => text);
  expect(cells).toEqual(["'=1+1", "'@bob hi", "'-so, so", "'+44 20", "''=quoted", "'tis fine", "-1.5", "two\nlines"]);
  expect(jsonLines(await annotated([fileWith("again.csv", csv)], "out.jsonl")).map(({ text }) => text)).toEqual(texts);
});

it("writes Parquet, which reads back verbatim", async () => {
  const texts = ["=1+1", "'@bob", 'two\n"lines"'];
  const output = freshPath("out.parquet");
  await annotate([asJsonLines(texts)], output, { model });
  expect(readFileSync(output, "latin1")).toMatch(/^PAR1/);
  expect(jsonLines(await annotated([output], "out.jsonl")).map(({ text }) => text)).toEqual(texts);
});

it("keeps one TSV line for each record", async () => {
  const lines = (await annotated([asJsonLines(["a\tb\r\nc", null])], "out.tsv")).slice(0, -1).split("\n");
  expect(lines.map((line) => line.split("\t").length)).toEqual([10, 10, 10]);
  expect(lines[1]).toMatch(/^1\ta b {2}c\t/);
  expect(lines[2]).toMatch(/^2\t+Line 2: The record has no text/);
});

it("leaves an earlier output as it was when an input fails half way", async () => {
  const zipped = gzipSync(
    inventPosts(60_000)
      .map(({ text }) => text)
      .join("\n"),
  );
  const output = freshPath("out.tsv");
  writeFileSync(output, "earlier");
  await expect(annotate([fileWith("in.txt.gz", zipped.subarray(0, -500))], output)).rejects.toThrow(/damaged/);
  expect(readFileSync(output, "utf8")).toBe("earlier");
  expect(readdirSync(dirname(output))).toEqual(["out.tsv"]);
});

it("gives an unknown post its language, and no numbers but its coverage in a table", async () => {
  const input = asJsonLines(["lovely", "Поезд опять опоздал и мне очень грустно", "", "최악이에요", "lovely", null]);
  const rows = (await annotated([input], "out.tsv")).split("\n").map((line) => line.split("\t").slice(2));
  const number = expect.stringMatching(/^\d\.\d{6}$/);
  const scored = ["positive", number, number, number, number, number, "", "en"];
  const unknown = (language) => ["unknown", "", "", "", "", number, "", language];
  const bad = ["", "", "", "", "", "", expect.stringContaining("no text"), ""];
  expect(rows[0].at(-1)).toBe("sentiment_language");
  expect(rows.slice(1, -1)).toEqual([scored, unknown("ru"), unknown("und"), unknown("ko"), scored, bad]);
  expect((await annotate([input], freshPath("out.csv"))).scored).toEqual({
    positive: 2,
    negative: 0,
    neutral: 0,
    unknown: 3,
  });
  expect((await annotate([input], freshPath("out.csv"), { language: "en" })).scored.unknown).toBe(1);
});

it.each([
  ["no record can be read", "in.jsonl", '{"text": null}\n', /line 1: The record has no text/],
  ["there is no post", "in.csv", "text\n", /left as it was/],
])("leaves an earlier output as it was when %s", async (_, name, content, message) => {
  const output = fileWith("out.jsonl", "earlier");
  await expect(annotate([fileWith(name, content)], output)).rejects.toThrow(message);
  expect(readFileSync(output, "utf8")).toBe("earlier");
});

it("never writes over an input", async () => {
  const input = fileWith("in.csv", "text\nlovely\n");
  await expect(annotate([input], `${dirname(input)}/./in.csv`)).rejects.toThrow(/would overwrite the input/);
});

const EXPORT = [
  { data: { id: "1", text: "@ann so good", user: { name: "=Bo", id: 7 }, tags: ["a", "b"], sentiment: 2 } },
  { data: { id: "2", text: "bad" } },
];

it("carries the fields that it is told to keep", async () => {
  const input = fileWith("in.jsonl", EXPORT.map((record) => JSON.stringify(record)).join("\n"));
  const keep = ["user.name", "data.tags", "user", "sentiment", "id"];
  expect(jsonLines(await annotated([input], "out.jsonl", { keep }))).toMatchObject([
    { id: "1", "user.name": "=Bo", "data.tags": ["a", "b"], user: { id: 7 }, input_sentiment: 2 },
    { id: "2", "user.name": null, sentiment: { label: "negative" } },
  ]);
  const [row] = parseCsv(await annotated([input], "out.csv", { keep }));
  expect(row).toMatchObject({ "user.name": "'=Bo", "data.tags": "a, b", user: '{"name":"=Bo","id":7}' });
  await expect(annotated([input], "out.csv", { keep: ["usr"] })).rejects.toThrow(/no column "usr".*`keep/);
});

it("writes a table with no apostrophes only when asked", async () => {
  const input = fileWith("in.csv", "text,@who\n@ann so good,=1\n");
  expect(parseCsv(await annotated([input], "out.csv"))).toMatchObject([{ text: "'@ann so good", "'@who": "'=1" }]);
  expect(parseCsv(await annotated([input], "out.csv", { verbatim: true }))).toMatchObject([
    { text: "@ann so good", "@who": "=1" },
  ]);
});

it("keeps a text's escapes, and scores it without them", async () => {
  const [record] = jsonLines(await annotated([fileWith("in.txt", "I don<U+2019>t enjoy this app")], "out.jsonl"));
  expect(record).toMatchObject({ text: "I don<U+2019>t enjoy this app", sentiment: { label: "negative" } });
});

it("keeps all of 50,000 columns", async () => {
  const row = (cell) => Array.from({ length: 50_000 }, (_, at) => cell(at)).join();
  const input = fileWith("in.csv", `text,${row((at) => `c${at}`)}\ngood,${row(String)}\n`);
  expect(parseCsv(await annotated([input], "out.csv"))).toMatchObject([
    { c49999: "49999", sentiment_label: "positive" },
  ]);
});
