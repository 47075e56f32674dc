import { expect, it } from "vitest";
import { loadModel, train, withWords } from "../../library/index.ts";
import { undertone } from "../support/command.ts";
import { fileWith, jsonLines } from "../support/files.ts";

const plain = await loadModel();
const WORDS = [
  { term: "sick", polarity: "positive" },
  { term: "Rug Pull", polarity: "negative" },
  { term: "killer", polarity: "muted" },
];
const model = await withWords(plain, WORDS);

it.each([
  ["that trick was sick", "negative", "positive"],
  ["it is a rug pull", "neutral", "negative"],
  ["the killer", "negative", "neutral"],
  ["it is a rug", "neutral", "neutral"],
])("reads %j, which was %s, as %s", (text, before, after) => {
  expect([plain, model].map((each) => each.score(text).label)).toEqual([before, after]);
});

it("negates them, keeps their spans, and gives a muted one nothing", () => {
  expect(model.score("that trick was not sick").score).toBeLessThan(0);
  const { tokens } = model.explain("KILLER rug pull");
  expect(tokens.map(({ text, contribution }) => [text, Math.sign(contribution)])).toEqual([
    ["KILLER", 0],
    ["rug", -1],
    ["pull", 0],
  ]);
});

it("keeps them in the model's bytes, until others take their place", async () => {
  expect((await loadModel(model.bytes)).score("so sick")).toEqual(model.score("so sick"));
  expect((await withWords(model, [])).score("so sick")).toEqual(plain.score("so sick"));
});

it("refuses a word with two polarities", async () => {
  await expect(withWords(plain, [...WORDS, { term: "SICK", polarity: "muted" }])).rejects.toThrow(/"SICK" has two/);
});

it("takes effect on the command line", () => {
  const args = ["annotate", "-", "--words", fileWith("words.tsv", "sick\tpositive\n")];
  expect(jsonLines(undertone(args, { input: "that was sick" }).stdout)[0].sentiment.label).toBe("positive");
});

it("trains with another language's negators, which the model keeps", async () => {
  const examples = ["gut", "schön", "toll"].flatMap((word) => [
    { text: `das ist ${word}`, label: "positive" },
    { text: `das ist nicht ${word}`, label: "negative" },
  ]);
  const german = await loadModel((await train(examples, { negators: ["Nicht"], stopWords: ["das"] })).bytes);
  expect(german.explain("nicht das Beste").tokens.map(({ negated }) => negated)).toEqual([false, false, true]);
});
