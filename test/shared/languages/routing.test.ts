import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import PROTECTED from "../../../lexicon-jobs/cloud/protected-posts-by-language.json" with { type: "json" };
import { loadModel as loadInBrowser } from "../../../library/browser.ts";
import { annotate, loadModel, train, withLanguages, withWords } from "../../../library/index.ts";
import { shippedReader } from "../../../shared/model/language-models.ts";
import { Model } from "../../../shared/model/model.ts";
import { fileWith, freshPath } from "../../support/files.ts";
import { inventPosts, tweetLike } from "../../support/posts.ts";

const model = await loadModel();

/** Praise, and praise denied. */
const POSTS = {
  es: ["Me gusta mucho este hotel", "No me gusta nada este hotel"],
  pt: ["Gostei muito desse hotel", "Não gostei nada desse hotel"],
  fr: ["J'aime beaucoup cet hôtel", "Je n'aime pas du tout cet hôtel"],
  de: ["Das Hotel gefällt mir sehr", "Das Hotel gefällt mir gar nicht"],
  it: ["Mi piace molto questo albergo", "Non mi piace per niente questo albergo"],
  ar: ["الفندق جميل جدا", "الفندق ليس جميلا أبدا"],
  ja: ["このホテルはとても良かった", "このホテルは全然良くなかった"],
};
const ALL = [...Object.values(POSTS).flat(), "I love it", "Ужасно", "😍", "", "qué #malísimoservicio zzqwx"];
const labelsOf = (results) => results.map(({ label }) => label);

it.each(Object.entries(POSTS))("reads %s with no option", (language, texts) => {
  expect(model.scoreAll(texts)).toMatchObject(["positive", "negative"].map((label) => ({ label, language })));
});

it.each(Object.entries(PROTECTED))("gets four in five of each class of the clear posts in %s right", (_, posts) => {
  for (const [label, texts] of Object.entries(posts))
    expect(labelsOf(model.scoreAll(texts)).filter((each) => each === label).length).toBeGreaterThanOrEqual(
      0.8 * texts.length,
    );
});

it("names the very models that ship, and each is within 4 MB", async () => {
  expect(model.info.languages).toEqual(["en", ...Object.keys(POSTS)]);
  for (const [code, id] of Object.entries(model.data.languageModels)) {
    const shipped = await loadModel(`models/${code}.model`);
    expect(shipped.id).toBe(id);
    expect(shipped.bytes.length).toBeLessThan(4e6);
  }
});

it("gives a text the same result in any company", () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.constantFrom(...ALL), tweetLike), { maxLength: 90, size: "max" }), (texts) => {
      expect(model.scoreAll(texts)).toEqual(texts.map((text) => model.score(text)));
    }),
  );
});

it("loads a language's model once, when a text first needs it, even in the middle of a batch", async () => {
  const read = [];
  const readShipped = await shippedReader((file) => read.push(file) && readFileSync(`models/${file}`));
  const fresh = new Model(model.bytes, "", readShipped);
  fresh.scoreAll(["I love it", "Ужасно", "😍"]);
  expect(read).toEqual([]);
  const texts = ["not good", ...POSTS.ja, "so good", ...POSTS.fr, ...POSTS.ja];
  expect(fresh.scoreAll(texts)).toEqual(model.scoreAll(texts));
  expect(read).toEqual(["ja.model", "fr.model"]);
});

it("refuses a language's model that is damaged", async () => {
  const fresh = new Model(
    model.bytes,
    "",
    await shippedReader((file) => readFileSync(`models/${file}`).subarray(0, 9999)),
  );
  expect(() => fresh.score(POSTS.es[0])).toThrow(/es\.model is damaged/);
  expect(fresh.score("I love it").label).toBe("positive");
});

it("annotates a mixed file alike on one thread and on two", async () => {
  const input = fileWith("mixed.txt", `${ALL.filter(Boolean).join("\n")}\n`.repeat(5000));
  const outputs = [freshPath("one.tsv"), freshPath("two.tsv")];
  const { scored } = await annotate([input], outputs[0], { threads: 1 });
  await annotate([input], outputs[1], { threads: 2 });
  expect(scored.unknown).toBe(5000);
  expect(readFileSync(outputs[0]).equals(readFileSync(outputs[1]))).toBe(true);
});

it.each(Object.values(POSTS))("explains %s exactly", (_, text) => {
  const { probabilities, baseline, tokens } = model.explain(text);
  const total = tokens.reduce((sum, { contribution }) => sum + contribution, baseline.contribution);
  expect(total).toBeCloseTo(Math.log(probabilities.positive / probabilities.negative), 6);
  expect(Math.abs(baseline.contribution)).toBeLessThan(1);
  expect(tokens.map((token) => token.text).join("")).toBe(text.replaceAll(" ", ""));
  expect(tokens.some(({ negated }) => negated)).toBe(true);
});

it("gives a target in another language the answer of its sentences", () => {
  const { targets, mixed } = model.score("Iberia fue maravillosa, gracias. Vueling es un desastre horrible.", {
    targets: ["Iberia", "Vueling"],
    sentences: true,
  });
  expect([...labelsOf(targets), mixed]).toEqual(["positive", "negative", true]);
});

it("looks a word up in its language's lexicons", () => {
  expect(model.lookUp("最高", { language: "ja" }).lexicons[0]).toEqual({ lexicon: "words", affirmative: 3 });
});

it("reads the user's words in every language where they are not grammar", async () => {
  const adjusted = await withWords(model, [
    { term: "zorglub", polarity: "positive" },
    { term: "電車", polarity: "negative" },
    { term: "der", polarity: "negative" },
  ]);
  const texts = [
    "este hotel es muy zorglub",
    "este hotel no es nada zorglub",
    "これは電車です",
    "Der Zug fährt um acht Uhr ab",
  ];
  expect(labelsOf(adjusted.scoreAll(texts))).toEqual(["positive", "negative", "negative", "neutral"]);
});

it("tells the language of a text that opens with a muted word by the rest", async () => {
  const muting = await withWords(model, [{ term: "acme", polarity: "muted" }]);
  const texts = Object.values(POSTS).flat();
  const languagesOf = (results) => results.map(({ language }) => language);
  expect(languagesOf(texts.map((text) => muting.score(`acme ${text}`)))).toEqual(languagesOf(model.scoreAll(texts)));
});

describe("joined models", () => {
  it("give a browser the languages that it has fetched", async () => {
    const [english, spanish] = await Promise.all([model.bytes, readFileSync("models/es.model")].map(loadInBrowser));
    expect(english.score(POSTS.es[0]).label).toBe("unknown");
    const joined = await loadInBrowser((await withLanguages(english, [spanish])).bytes);
    expect(joined.info.languages).toEqual(["en", "es"]);
    expect(joined.scoreAll([POSTS.es[0], POSTS.fr[0]])).toMatchObject([model.score(POSTS.es[0]), { label: "unknown" }]);
  });

  it.each([
    [{ recipe: "unigrams" }, undefined, /unigrams recipe/],
    [{ recipe: "fast" }, ["positive", "negative"], /same classes/],
  ])("must fit together: %j", async (options, classes, problem) => {
    const other = await train(inventPosts(30, 1, classes), { ...options, language: "nl", cost: 1, folds: 2 });
    await expect(withLanguages(model, [other])).rejects.toThrow(problem);
  });
});

describe("training", () => {
  const things = ["el café", "la película", "mi tren", "este hotel", "la cena", "el juego", "tu coche", "la clase"];
  const spanish = things.flatMap((thing) =>
    ["hoy", "ahora", "siempre", "de verdad"].flatMap((when) => [
      { label: "positive", text: `${thing} está muy ladrillo ${when}` },
      { label: "negative", text: `${thing} está muy ventana ${when}` },
      { label: "neutral", text: `${thing} está en la calle ${when}` },
    ]),
  );
  const NEW = ["la fiesta está muy ladrillo", "la fiesta está muy ventana"];

  it("adapts only the model of the rows' language, and the file keeps every language", async () => {
    const adapted = await loadModel((await train(spanish, { from: model, cost: 1 })).bytes);
    expect(labelsOf(adapted.scoreAll(NEW))).toEqual(["positive", "negative"]);
    expect(Object.keys(adapted.info.joined)).toEqual(["es"]);
    const others = ["I love it", ...POSTS.fr];
    expect(adapted.scoreAll(others)).toEqual(model.scoreAll(others));
  });

  it("hands an adapted language on to a model that it is joined to, which keeps its own", async () => {
    const joined = await withLanguages(model, [await train(spanish, { from: model, cost: 1 })]);
    expect([Object.keys(joined.info.joined), labelsOf(joined.scoreAll(NEW))]).toEqual([
      ["es"],
      ["positive", "negative"],
    ]);
    const asked = ["Delta was wonderful, United was a nightmare", { targets: ["Delta", "United"] }];
    expect(joined.score(...asked)).toEqual(model.score(...asked));
    await expect(withLanguages(model, [model])).rejects.toThrow("Both models read English");
  });

  it("refuses a recipe that the language's model does not have", async () => {
    await expect(train(spanish, { from: model, recipe: "nrc" })).rejects.toThrow("has the fast recipe, not nrc");
  });

  it("gives a model that is adapted to Chinese the rules of Chinese", async () => {
    const from = await loadModel("models/es.model");
    const rows = ["开心", "难过"].flatMap((word, k) =>
      [..."我你他她"].map((who) => ({ label: ["positive", "negative"][k], text: `${who}很${word}` })),
    );
    const { tokens } = (await train(rows, { from, language: "zh", cost: 1, folds: 2 })).explain("我不开心");
    expect(tokens.filter(({ negated }) => negated).map(({ text }) => text)).toEqual(["开心"]);
  });

  it("reads the user's words in a language whose model borrows English ones", async () => {
    const rows = ["очень хорошо love", "очень плохо hate"].flatMap((ending, k) =>
      ["фильм", "обед", "день", "город"].flatMap((thing) =>
        [ending, ending.slice(0, -5)].map((words) => ({
          label: ["positive", "negative"][k],
          text: `${thing} ${words}`,
        })),
      ),
    );
    const russian = await train(rows, { language: "ru", cost: 1, folds: 2 });
    const adjusted = await withWords(russian, [{ term: "кринж", polarity: "negative" }]);
    expect(labelsOf(adjusted.scoreAll(["кринж", "это кринж"]))).toEqual(["negative", "negative"]);
  });

  it("gives each language with enough rows its own, and the stray rows to the commonest", async () => {
    const rows = [...spanish, ...inventPosts(60, 1), { label: "positive", text: POSTS.de[0] }];
    const { training, joined } = (await train(rows, { from: model, folds: 2 })).info;
    const sizes = [training, ...Object.values(joined)].map(({ rowsByLabel }) =>
      Object.values(rowsByLabel).reduce((a, b) => a + b),
    );
    expect([Object.keys(joined), sizes]).toEqual([["es"], [60, 97]]);
  });

  it("does not fail for a language whose rows all have one label", async () => {
    const rows = [
      ...spanish,
      ...Array.from({ length: 40 }, (_, at) => ({ label: "positive", text: `${POSTS.de[0]} ${at}` })),
    ];
    expect(Object.keys((await train(rows, { from: model, cost: 1, folds: 2 })).info.joined)).toEqual(["es"]);
  });

  it("lends a new model the rules and word lists of its language", async () => {
    const { info, data } = await train(spanish, { cost: 1, folds: 2 });
    expect(info).toMatchObject({ languages: ["es"], lexicons: expect.arrayContaining(["words"]) });
    expect(data.resources.language.negators).toContain("nunca");
  });
});
