import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { loadModel, train } from "../../../library/index.ts";
import { withWords } from "../../../library/own-words.ts";
import { encodeFile } from "../../../shared/model/format/model-file.ts";
import { inventPosts } from "../../support/posts.ts";

// Never regenerate these files: they stand for the models that users have stored.
const FOLDER = "test/fixtures/models";

it.each(readdirSync(FOLDER).filter((name) => name.endsWith(".model")))(
  "%s scores as it did when written, also when saved again",
  async (name) => {
    const opened = await loadModel(`${FOLDER}/${name}`);
    const answers = JSON.parse(readFileSync(`${FOLDER}/${name.replace(".model", ".json")}`, "utf8"));
    expect(answers.length).toBeGreaterThan(2);
    for (const model of [opened, await loadModel(opened.bytes.slice())]) {
      expect(model.id).toBe(readFileSync(`${FOLDER}/${name}`).readBigUInt64LE(16).toString(16).padStart(16, "0"));
      for (const { text, term, probabilities } of answers) {
        const scored = model.score(text, { term }).probabilities;
        for (const label of Object.keys(probabilities)) expect(scored[label]).toBeCloseTo(probabilities[label], 5);
      }
    }
  },
);

// The answers from before revision 2 of these recipes, for a text that meets each of its changes.
it.each([
  ["nrc", undefined, 0.0969487],
  ["nrc-lite", undefined, 0.0173606],
  ["term", "not good and never so happy!!!", 0.069008],
  ["term", "😍 café", 0.5006544],
  ["term", "good and never", 0.0549517],
])("a %s model of format 1 keeps the features that it was trained on (term: %s)", async (recipe, term, positive) => {
  const model = await loadModel(`${FOLDER}/format-1-${recipe}.model`);
  const text = "the film was not good and never so happy!!! it makes me 😍 café sad";
  expect(model.score(text, { term }).probabilities.positive).toBeCloseTo(positive, 6);
});

describe("a model of format 1", async () => {
  const model = await loadModel(`${FOLDER}/format-1-spanish.model`);

  it("records no language, tells each text's, and scores them all", () => {
    expect(model.info.languages).toEqual([]);
    expect(model.scoreAll(["Estoy muy triste hoy", "ひどいです"])).toMatchObject([
      { label: "negative", language: "es" },
      { label: expect.not.stringMatching("unknown"), language: "ja" },
    ]);
  });

  it("gives a model that is made from it an id of its own", async () => {
    expect((await withWords(model, [{ term: "guay", polarity: "positive" }])).id).not.toBe(model.id);
  });
});

describe("a model of format 2", async () => {
  // Its parameters differ from the recipe's, so the test above passes only if the stored ones are used.
  const model = await loadModel(`${FOLDER}/format-2.model`);

  it("hands its parameters on to a model that starts from it", async () => {
    const adapted = await train(inventPosts(12), { from: model, cost: 0.1, folds: 2 });
    expect(adapted.data.parameters).toMatchObject({ letters: 1.1, afterContrast: 2 });
  });

  it.each([
    ["kind", { kind: "tagger" }],
    ["version", { version: 1 }],
    ["languages", { languages: "en" }],
    ["recipe", { recipe: "constructor" }],
    ["parameters", { parameters: { ...model.data.parameters, newer: 1 } }],
    ["parameters.words", { parameters: { ...model.data.parameters, words: "1" } }],
    ["classes", { classShares: [1] }],
    ["weights.cells", { weights: { ...model.data.weights, cells: new Uint8Array(8) } }],
    ["resources", { resources: undefined }],
  ])("is refused by name if its %s is wrong", async (field, change) => {
    await expect(loadModel(await encodeFile("sentiment", { ...model.data, ...change }))).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(`its "${field}" is not as expected`),
    });
  });
});

it("does not take the tagger for a model", async () => {
  await expect(loadModel("models/english.tagger")).rejects.toThrow(/english.tagger is not a sentiment model/);
});
