import fc from "fast-check";
import { expect, it } from "vitest";
import { loadModel, train, withWords } from "../../../library/index.ts";
import { isForPhrases, RECIPE_NAMES } from "../../../shared/features/recipes.ts";
import { Random } from "../../../shared/learn/random.ts";
import { inventPosts, tweetLike } from "../../support/posts.ts";

// The baseline is whatever the tokens leave of the logits, so the parts always add up. What can go wrong is the
// split: anything that is scored and not explained, or explained and not scored, makes the baseline vary.

const shipped = await loadModel();
const posts = inventPosts(90);
const quick = { cost: 0.1, folds: 2 };

/** A compiled bigram's weights are rounded to 16 bits. Sums in 32-bit floats err far less. */
const ROUNDING = 1e-3;

const baselineOf = (model, text, term) => model.explain(text, { term, language: "en" }).baseline.logits;

function expectSameBaseline(model, text, term, expected) {
  const baseline = baselineOf(model, text, term);
  const gaps = model.info.classes.map((label) => Math.abs(baseline[label] - expected[label]));
  expect(Math.max(...gaps), text).toBeLessThan(ROUNDING);
}

const lastWord = (text) => text.split(" ").at(-1);
const withRecipe = (recipe) =>
  train(isForPhrases(recipe) ? posts.map((post) => ({ ...post, term: lastWord(post.text) })) : posts, {
    ...quick,
    recipe,
  });

const OWN_WORDS = [
  { term: "zorbly", polarity: "positive" },
  { term: "so happy", polarity: "negative" },
  { term: "good", polarity: "muted" },
];

it.each([
  ...RECIPE_NAMES.map((recipe) => [`the ${recipe} recipe`, () => withRecipe(recipe), isForPhrases(recipe)]),
  ["the shipped model", () => shipped, false],
  ["its phrases", () => shipped, true],
  ["two classes", () => train(inventPosts(60, 1, ["negative", "neutral"]), quick), false],
  ["an adapted model", () => train(inventPosts(300), { ...quick, from: "default" }), false],
  ["a user's own words", () => withWords(shipped, OWN_WORDS), false],
])("the baseline is the same for every text, with %s", async (_, make, hasTerm) => {
  const model = await make();
  const termOf = (text) => (hasTerm ? lastWord(text) : undefined);
  const expected = baselineOf(model, "a", termOf("a"));
  // A post has the features that the model was trained on, and is never empty. Around it stands anything else.
  const post = fc.constantFrom(...posts.map(({ text }) => text));
  fc.assert(
    fc.property(tweetLike, post, tweetLike, (before, text, after) => {
      expectSameBaseline(model, `${before} ${text} ${after}`, termOf(text), expected);
    }),
    { numRuns: 100 },
  );
});

it("stays the same where an unseen word or bigram has the hash of a known one", () => {
  // About one in 40,000 does, so these hold a few of each. A place is a word that the model is blind to.
  const random = new Random(1);
  const word = () => `q${random.below(2 ** 30).toString(36)}`;
  const expected = baselineOf(shipped, "a");
  for (let count = 0; count < 10_000; count++) {
    const text = `${word()} Syria ${word()} Iraq ${Array.from({ length: 15 }, word).join(" ")}`;
    expectSameBaseline(shipped, text, undefined, expected);
  }
});
