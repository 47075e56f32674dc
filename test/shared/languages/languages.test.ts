import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate, loadModel, train, withWords } from "../../../library/index.ts";
import { fileWith } from "../../support/files.ts";
import { inventPosts, tweetLike } from "../../support/posts.ts";

const model = await loadModel();
const SPANISH = "Estoy muy triste hoy";
const RUSSIAN = "Мне сегодня очень грустно";

it.each([
  ["es", SPANISH],
  ["es", "holaaaa, qué taaaal"],
  ["es", "NO ME GUSTA NADA"],
  ["pt", "hoje não estou nada bem"],
  ["fr", "c'est vraiment nul #fail #worstdayever"],
  ["de", "Der Zug hatte wieder Verspätung"],
  ["ja", "ひどいです。もうのりたくないです"],
  ["ja", "#ひどい"],
  ["ja", "welcome to my new home やっと新しいお家に来ることができました"],
  ["ar", "الخدمة سيئة جدا"],
])("scores %s: %j", (language, text) => {
  expect(model.score(text)).toMatchObject({ label: expect.not.stringMatching("unknown"), language });
});

it.each([
  ["id", "aku sedih banget hari ini"],
  ["sw", "habari za asubuhi rafiki"],
  ["hi", "yaar bahut bura din tha"],
  ["ko", "정말 최악이에요"],
  ["ru", "Ужас"],
  ["th", "บริการแย่มาก"],
  ["ka", "ძალიან ცუდია"],
])("does not score %s: %j", (language, text) => {
  expect(model.score(text)).toMatchObject({
    label: "unknown",
    language,
    score: 0,
    probabilities: model.info.classShares,
  });
});

it.each([
  "@acme flight UA1565 IAH SJO delayed",
  "no",
  "no no no",
  "deplorably",
  "ok ¯\\_(ツ)_/¯",
  "Lionel Messi and Sergio Agüero are in Buenos Aires",
  "$SPY $IWM $DAL down",
  "the paella was muy bueno, thanks for having us",
])("scores %j as English", (text) => {
  expect(model.score(text)).toMatchObject({ label: expect.not.stringMatching("unknown"), language: "en" });
});

it.each([
  ["😍", "positive"],
  ["@bob #worstdayever", "negative"],
  ["UA1565 http://a.io", "neutral"],
  ["RT @bob: #worstdayever http", "negative"],
  ["", "unknown"],
  [" \u200b\n", "unknown"],
])("finds no language in %j, and calls it %s", (text, label) => {
  expect(model.score(text)).toMatchObject({ label, language: "und" });
});

it("tells the language of a text at the limit", () => {
  expect(model.score("ひどいです".repeat(60_000)).language).toBe("ja");
  expect(model.score(`${SPANISH} `.repeat(45_000)).language).toBe("es");
});

it("gives an English text the score that it gets when its language is given", () => {
  fc.assert(
    fc.property(tweetLike, (text) => {
      const { language, ...found } = model.score(`I think that this was the one: ${text} and sooooperb`);
      fc.pre(language === "en");
      expect(model.score(`I think that this was the one: ${text} and sooooperb`, { language })).toMatchObject(found);
    }),
  );
});

it("takes every text to be in a language that is given", () => {
  expect(model.scoreAll([SPANISH, "😍", ""], { language: "EN-gb" })).toMatchObject([
    { label: "negative", language: "en" },
    { label: "positive", language: "en" },
    { label: "unknown", language: "en" },
  ]);
  expect(model.score("I love it", { language: "ru" })).toMatchObject({ label: "unknown", language: "ru" });
  for (const language of ["english", "jp", "", 7])
    expect(() => model.score("hi", { language })).toThrow(/two-letter code/);
});

it("credits no word of an unknown text, and scores no phrase of it", () => {
  const { label, tokens } = model.explain(RUSSIAN);
  expect([label, ...tokens.map(({ contribution }) => contribution)]).toEqual(["unknown", 0, 0, 0, 0]);
  expect(model.score(SPANISH, { term: "muy triste" }).label).toBe("unknown");
});

it("scores a text of the user's own words, whatever their language", async () => {
  const adjusted = await withWords(model, [{ term: "muy chido", polarity: "positive" }]);
  expect(adjusted.scoreAll(["muy chido", RUSSIAN]).map(({ label }) => label)).toEqual(["positive", "unknown"]);
});

it("counts unknown as wrong", async () => {
  const file = fileWith("a.tsv", `label\ttext\nnegative\t${RUSSIAN} :(\npositive\tI love it\n`);
  const { metrics, intervals } = await evaluate(file);
  expect(metrics).toMatchObject({ count: 2, accuracy: 0.5, confusion: { negative: { negative: 0, unknown: 1 } } });
  expect(intervals.accuracy).toEqual({ low: 0, high: 1 });
  expect((await evaluate(file, { language: "en" })).metrics.accuracy).toBe(1);
});

describe("a trained model", () => {
  const spanish = ["el café", "la película", "mi tren", "este hotel"].flatMap((thing) => [
    { label: "positive", text: `${thing} es muy bueno y me gusta` },
    { label: "negative", text: `${thing} es muy triste y lo odio` },
  ]);
  const english = inventPosts(12, 1, ["positive", "negative"]);
  const scattered = [
    "das ist gut",
    "c'est très bien",
    "molto bene davvero",
    "hoje não estou bem",
    "bagus banget",
    "çok güzel",
  ].map((text, row) => ({ label: row % 2 ? "positive" : "negative", text }));
  const trained = (examples, options) => train(examples, { cost: 1, folds: 2, recipe: "unigrams", ...options });

  it("reads the language of its rows, and no other", async () => {
    const results = (await trained(spanish)).scoreAll([SPANISH, "I am very sad today"]);
    expect(results).toMatchObject([
      { label: "negative", language: "es" },
      { label: "unknown", language: "en" },
    ]);
  });

  it.each([
    ["two languages", [...english, ...spanish], {}, ["en", "es"]],
    ["a few foreign rows", [...english, spanish[0]], {}, ["en"]],
    ["no common language", scattered, {}, []],
    ["a named language", spanish, { language: "gl" }, ["gl"]],
  ])("records its languages, given %s", async (_, examples, options, languages) => {
    expect((await trained(examples, options)).info.languages).toEqual(languages);
  });

  it("scores every text if the identifier lacks its language", async () => {
    expect((await trained(spanish, { language: "qu" })).score(SPANISH)).toMatchObject({
      label: "negative",
      language: "qu",
    });
  });
});
