import { readFileSync } from "node:fs";
import { parquetReadObjects } from "hyparquet";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { annotate, evaluate, loadModel, train, withWords } from "../../library/index.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshPath, jsonLines } from "../support/files.ts";

const FILLERS = ["we saw the", "not a", "here is my", "so much", "you and that", "never any"];
const keywordOf = (k) => `zor${"bcdfghjk"[k % 8]}a${"lmnprstv"[k >> 3]}ix`;
const examplesOf = (classes) =>
  classes.flatMap((label, k) => FILLERS.map((filler) => ({ label, text: `${filler} ${keywordOf(k)} today` })));
const trained = (classes, options = {}) => train(examplesOf(classes), { classes, language: "en", ...options });
const numbered = (count) => Array.from({ length: count }, (_, k) => `class ${k}`);

const AWKWARD = ["__proto__", 'a "b", c', "=1+1", "error", "喜び", "skip", "5"];
const awkward = await trained(AWKWARD);

// A language other than English keeps these models small.
describe.each([2, 3, 4, 5, 8, 64])("a model of %i classes", (count) => {
  it("learns each, and its compiled tables agree with its explanations", async () => {
    const classes = numbered(count);
    const model = await trained(classes, { language: "eo" });
    const texts = classes.map((_, k) => `look at ${keywordOf(k)} :) not blorp`);
    const results = model.scoreAll(texts);
    expect(results.map(({ label }) => label)).toEqual(classes);
    const baselines = texts.map((text) => model.explain(text).baseline.logits);
    // The baseline is what the tokens leave unexplained, so it is constant only if both ways give the same logits.
    for (const baseline of baselines)
      for (const label of classes) expect(baseline[label]).toBeCloseTo(baselines[0][label], 2);
    expect(results[0]).toEqual(model.score(texts[0]));
    expect(results[0]).not.toHaveProperty("score");
  }, 60_000);
});

it("explains a text by each token's pull toward the winning class", () => {
  const { label, tokens, baseline, probabilities } = awkward.explain(`we saw ${keywordOf(4)}`);
  const strongest = tokens.reduce((best, token) => (token.contribution > best.contribution ? token : best));
  expect([label, strongest.text]).toEqual(["喜び", keywordOf(4)]);
  const others = AWKWARD.filter((name) => name !== label).map((name) => Math.log(probabilities[name]));
  const lead = Math.log(probabilities[label]) - others.reduce((sum, each) => sum + each) / others.length;
  expect(tokens.reduce((sum, { contribution }) => sum + contribution, baseline.contribution)).toBeCloseTo(lead, 6);
});

it("writes any class's name as text, in every format", async () => {
  const input = fileWith("in.txt", [...AWKWARD.map((_, k) => `a ${keywordOf(k)}`), "\u200b"].join("\n"));
  const written = async (name) => {
    const output = freshPath(name);
    await annotate([input], output, { model: awkward, language: "en" });
    return readFileSync(output);
  };
  const records = jsonLines(String(await written("out.jsonl"))).map(({ sentiment }) => sentiment);
  expect(records.map(({ label }) => label)).toEqual([...AWKWARD, "unknown"]);
  expect(Object.keys(records[0])).toEqual(["label", "probabilities", "coverage", "language"]);
  expect(Object.keys(records[0].probabilities).sort()).toEqual(AWKWARD.toSorted());

  const table = Papa.parse(String(await written("out.csv")).trimEnd(), { header: true });
  expect(table.errors).toEqual([]);
  expect(table.data.map((row) => row.sentiment_label)).toEqual([...AWKWARD.with(2, "'=1+1"), "unknown"]);
  expect(table.data[3]).toMatchObject({ sentiment_error: "", sentiment_language: "en" });
  expect(+table.data[3].sentiment_error_probability).toBe(records[3].probabilities.error);
  expect(table.data[7]).toMatchObject({ sentiment_5: "", sentiment_coverage: "1.000000" });

  const rows = await parquetReadObjects({ file: new Uint8Array(await written("out.parquet")).buffer });
  expect(rows[6]).toMatchObject({ sentiment_label: "5", sentiment_5: records[6].probabilities[5] });
});

it("evaluates with macro F", async () => {
  const rows = [
    ["5", 6],
    ["5.0", 6],
    ["ERROR", 6],
    ["error", 3],
  ].map(([label, k]) => `${label}\ta ${keywordOf(k)}`);
  const { metrics } = await evaluate(fileWith("a.tsv", ["label\ttext", ...rows].join("\n")), {
    model: awkward,
    language: "en",
  });
  // "5" has a precision of 2/3 and a recall of 1, and "error" has 1 and 1/2.
  expect(metrics.macroF).toBeCloseTo((4 / 5 + 2 / 3) / 2, 12);
  expect(metrics.confusion.error).toMatchObject({ 5: 1, error: 1, unknown: 0 });
});

it("has a score if positive and negative are among its classes", async () => {
  const { score, probabilities } = (await trained(["mixed", "negative", "positive"], { language: "eo" })).score(
    keywordOf(1),
  );
  expect(score).toBeCloseTo(probabilities.positive - probabilities.negative, 12);
  expect(score).toBeLessThan(0);
});

it("goes on learning with its own classes, and takes no polar words", async () => {
  // Few rows take longer, as they are learned in smaller batches and more passes.
  const more = Array.from({ length: 300 }, (_, row) => ({
    label: row % 6 < 4 ? "5" : "skip",
    text: `${FILLERS[row % 6]} ${row % 6 < 4 ? "quux" : keywordOf(5)} ${row}`,
  }));
  const adapted = await train(more, { from: awkward, language: "en", folds: 2 });
  expect(adapted.info.classes).toEqual(AWKWARD);
  expect(adapted.score("quux", { language: "en" }).probabilities[5]).toBeGreaterThan(
    awkward.score("quux", { language: "en" }).probabilities[5],
  );
  await expect(withWords(awkward, [{ term: "a", polarity: "positive" }])).rejects.toThrow(/positive or negative/);
});

it("holds no English words in a model of another language, but still knows emoji", async () => {
  const rows = FILLERS.flatMap((_, at) => [
    { label: "positive", text: `muy bueno ${at} 😍` },
    { label: "negative", text: `muy malo ${at} 😡` },
  ]);
  const model = await train(rows, { language: "es" });
  expect(model.bytes.length).toBeLessThan((await loadModel()).bytes.length / 5);
  expect(model.lookUp("wonderful").lexicons).toEqual([]);
  expect(model.scoreAll(["🤬", "🥰"]).map(({ label }) => label)).toEqual(["negative", "positive"]);
});

it.each([
  [numbered(65).join(), /"class 64" is class number 65, and the limit is 64. Change --classes/],
  ["joy,anger,fear", /The class "fear" has no rows/],
  ["joy,fear", /line 3: "anger" is not a label.*add it to --classes/],
  ["joy,anger,Joy", /"Joy" is named twice/],
  ["joy,anger,unknown", /"unknown" is the answer/],
  ["joy", /at least two/],
  [undefined, /line 2: "joy" is not a label.*name your own classes with --classes/],
])("train names what is wrong with the classes (%#)", (classes, message) => {
  const data = fileWith("a.csv", "label,text\njoy,so glad\nanger,so cross\n");
  const { status, stderr } = undertone([
    "train",
    data,
    "-o",
    freshPath("a.model"),
    ...(classes ? ["--classes", classes] : []),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

it("runs an experiment on them", () => {
  const data = fileWith(
    "a.csv",
    Papa.unparse(numbered(80).map((_, at) => ({ label: `class ${at % 4}`, text: `${keywordOf(at % 4)} ${at}` }))),
  );
  const { stdout } = undertone(["experiment", "ablate", data, "--classes", numbered(4).join(), "--group", "vector"]);
  expect(Number(/all features +\S+ +([\d.]+)/.exec(stdout)[1])).toBeGreaterThan(50);
});
