import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadModel } from "../../../library/index.ts";
import { BIAS, Extractor } from "../../../shared/features/extractor.ts";
import { RECIPES } from "../../../shared/features/recipes.ts";
import { emptyResources, withLexicon } from "../../../shared/features/resources.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { MarginSink } from "../../../shared/model/scoring/margin-sink.ts";
import { Verdict } from "../../../shared/model/scoring/result.ts";
import { trainModel } from "../../../shared/model/training/train.ts";
import { inventPosts, tweetLike } from "../../support/posts.ts";

const bare = emptyResources(ENGLISH);
const posts = inventPosts(150);
const model = await trainModel(posts, bare);

it("learns words that it had never seen", () => {
  const results = model.scoreAll(["it is zorbly", "it is fnarky", "it is on Monday"]);
  expect(results.map(({ label }) => label)).toEqual(["positive", "negative", "neutral"]);
  expect(model.score("zorbly unheard").coverage).toBe(0.5);
});

it("scores the same with its compiled tables as with the feature groups themselves", async () => {
  // With a fifth lexicon, the extremes take two blocks of a row.
  const entries = [
    { term: "zorbly", score: 2 },
    { term: "good", score: -1 },
  ];
  const rich = await trainModel(
    posts,
    withLexicon((await loadModel()).data.resources, { name: "fifth", hasContexts: false, entries }),
  );
  for (const { data, score } of [model, rich].map((each) => ({ data: each.data, score: (text) => each.score(text) }))) {
    const extractor = new Extractor(RECIPES.fast, data.resources);
    const [sink, verdict] = [
      new MarginSink(extractor.tokens, data.weights),
      new Verdict(data.classes, data.classShares, data.calibration),
    ];
    fc.assert(
      fc.property(fc.oneof(tweetLike, fc.constantFrom(...posts.map(({ text }) => text))), (text) => {
        fc.pre(score(text).label !== "unknown");
        extractor.emitAll(extractor.read(text), sink);
        sink.focus(0, 0, 1);
        sink.add(BIAS, 1);
        const uncompiled = verdict.decide(sink.take()).toResult();
        for (const [label, chance] of Object.entries(score(text).probabilities)) {
          expect(chance).toBeCloseTo(uncompiled.probabilities[label], 4);
        }
      }),
    );
  }
});

it("gives the same bytes for the same input and seed", async () => {
  expect(Buffer.compare((await trainModel(posts, bare)).bytes, model.bytes)).toBe(0);
  expect((await trainModel(posts, bare, { seed: 2 })).id).not.toBe(model.id);
});

describe("starting from a model", () => {
  const news = ["it is blorp", "so blorp", "blorp again", "it is skree", "so skree", "skree again"].map((text) => ({
    text,
    label: text.includes("blorp") ? "positive" : "negative",
  }));

  it("does not raise the cost from one model to the next", async () => {
    const costly = await trainModel(news, model.data.resources, { from: model, cost: 1000 });
    const next = await trainModel(news, model.data.resources, { from: costly });
    expect(next.info.training.cost).toBeLessThanOrEqual(4 * model.info.training.cost);
  });

  it("learns the new rows and keeps what it knew, even a class that they lack", async () => {
    const adapted = await trainModel(news, model.data.resources, { from: model, cost: 0.5 });
    const texts = ["blorp", "skree", "my film is zorbly", "the hotel is on Monday"];
    expect(adapted.scoreAll(texts).map(({ label }) => label)).toEqual(["positive", "negative", "positive", "neutral"]);
    expect(adapted.info.training.from).toBe(model.id);
  });

  it("refuses a class that the model lacks", async () => {
    await expect(trainModel(posts, bare, { from: await trainModel(news, bare) })).rejects.toThrow(/no neutral class/);
  });
});

it("answers with two classes when trained on two", async () => {
  const binary = await trainModel(inventPosts(60, 1, ["negative", "neutral"]), bare);
  const { probabilities, score, label } = binary.score("it is fnarky");
  expect(Object.keys(probabilities)).toEqual(["negative", "neutral"]);
  expect([label, score]).toEqual(["negative", -probabilities.negative]);
});

it("carries a lexicon's knowledge to words that no row has", async () => {
  const scores = { zorbly: 2, wonderful: 2, great: 2, blorp: 2, fnarky: -2, awful: -2, terrible: -2, skree: -2 };
  const entries = Object.entries(scores).map(([term, score]) => ({ term, score }));
  const informed = await trainModel(posts, withLexicon(bare, { name: "mine", hasContexts: false, entries }));
  expect(informed.score("it is blorp").score).toBeGreaterThan(informed.score("it is skree").score + 0.2);
});

it.each([
  [[], /no labelled rows/],
  [inventPosts(5, 1, ["positive"]), /Every row is positive.*two classes/],
  [[...posts, { text: "x", label: "happy" }], /Example 151 has the label "happy"/],
  [[...posts, { text: "x", label: "neutral", weight: -1 }], /weight -1/],
])("says why it cannot train (%#)", async (examples, message) => {
  await expect(trainModel(examples, bare)).rejects.toThrow(message);
});

describe("a model file", () => {
  it("loads from bytes at any alignment", async () => {
    const shifted = Buffer.concat([Buffer.alloc(1), model.bytes]).subarray(1);
    expect((await loadModel(shifted)).score("it is zorbly")).toEqual(model.score("it is zorbly"));
  });

  it("is told apart from a foreign file, a newer one and a short one", async () => {
    await expect(loadModel(Buffer.from("label\ttext"))).rejects.toThrow(/not an Undertone model/);
    await expect(loadModel(model.bytes.with(12, 99))).rejects.toThrow(/format 99.*Upgrade/);
    await expect(loadModel(model.bytes.slice(0, 14))).rejects.toThrow(/damaged/);
    await expect(loadModel(model.bytes.slice(0, -1))).rejects.toThrow(/damaged/);
  });

  it("is refused with any one bit changed", async () => {
    const place = fc.oneof(fc.nat(40), fc.nat(model.bytes.length - 1));
    await fc.assert(
      fc.asyncProperty(place, fc.nat(7), async (at, bit) => {
        const damaged = model.bytes.with(at, model.bytes[at] ^ (1 << bit));
        await expect(loadModel(damaged)).rejects.toMatchObject({ name: "InputError" });
      }),
    );
  });
});
