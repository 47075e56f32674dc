import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError, LIMITS, loadModel } from "../../../library/index.ts";
import { tweetLike } from "../../support/posts.ts";

const model = await loadModel();

describe("the shipped model", () => {
  it.each([
    ["What a lovely afternoon", "positive"],
    ["This printer is useless and I hate it", "negative"],
    ["The bus leaves from platform 2 at noon", "neutral"],
    ["the soup was not good", "negative"],
    ["I didn’t enjoy the show", "negative"],
    ["can't wait for the weekend!", "positive"],
    ["my new bike 😍", "positive"],
    ["my new bike 😡", "negative"],
    ["my new bike #worstpurchaseever", "negative"],
    ["", "unknown"],
  ])("finds %j %s", (text, label) => {
    expect(model.score(text).label).toBe(label);
  });

  it("gives a text the same result in any batch as on its own", () => {
    fc.assert(
      fc.property(fc.array(tweetLike, { maxLength: 150, size: "max" }), (texts) => {
        expect(model.scoreAll(texts)).toEqual(texts.map((text) => model.score(text)));
      }),
      { numRuns: 30 },
    );
  });

  it("scores a batch of texts that are each one word at the limit", () => {
    const texts = Array.from(
      { length: 12 },
      (_, at) => `${"ab".repeat(LIMITS.textBytes / 2 - 5)} ${at % 2 ? "yay" : "ugh"}`,
    );
    expect(model.scoreAll(texts).slice(-2)).toEqual(texts.slice(-2).map((text) => model.score(text)));
  });

  it("gives the share of the words that it knows", () => {
    expect(model.score("Der Zug hatte heute wieder furchtbare Verspätung", { language: "en" }).coverage).toBeLessThan(
      0.5,
    );
    expect(model.score("The train was terribly late again today").coverage).toBe(1);
  });

  it("looks a word up in each context", () => {
    const { affirmative, negatedFirst } = model
      .lookUp("Good")
      .lexicons.find(({ lexicon }) => lexicon === "sentiment140");
    // Kiritchenko et al., Table 3, which is in natural logarithms.
    expect(affirmative * Math.LN2).toBeCloseTo(1.167, 1);
    expect(negatedFirst).toBeLessThan(-1);
    expect(model.lookUp("qzqzqz").lexicons).toEqual([]);
  });
});

it("gives probabilities that sum to 1 and agree with the label and the score", () => {
  fc.assert(
    fc.property(tweetLike, (text) => {
      const { label, score, probabilities } = model.score(text, { language: "en" });
      fc.pre(label !== "unknown");
      const { positive, negative, neutral } = probabilities;
      expect(positive + negative + neutral).toBeCloseTo(1, 12);
      expect(probabilities[label]).toBe(Math.max(positive, negative, neutral));
      expect(score).toBeCloseTo(positive - negative, 12);
    }),
  );
});

it("gives the same result when it explains", () => {
  fc.assert(fc.property(tweetLike, (text) => void expect(model.explain(text)).toMatchObject(model.score(text))));
});

it("gives logits whose softmax is the probabilities, and groups that add up to each contribution", () => {
  fc.assert(
    fc.property(tweetLike, (text) => {
      const { tokens, baseline, probabilities } = model.explain(text);
      const total = (part) => tokens.reduce((sum, token) => sum + part(token), part(baseline));
      expect(total((share) => share.contribution)).toBeCloseTo(
        Math.log(probabilities.positive / probabilities.negative),
        8,
      );
      expect(total(({ logits }) => logits.neutral - logits.negative)).toBeCloseTo(
        Math.log(probabilities.neutral / probabilities.negative),
        8,
      );
      for (const { groups, contribution } of tokens) {
        expect(Object.values(groups).reduce((sum, part) => sum + part, 0)).toBeCloseTo(contribution, 8);
      }
    }),
  );
});

it("gives spans as indexes of the string", () => {
  const spans = model.explain("é😍 \ud83d not &lt;3 bad").tokens.map(({ text, start, end }) => [text, start, end]);
  expect(spans).toEqual([
    ["é", 0, 1],
    ["😍", 1, 3],
    ["\ud83d", 4, 5],
    ["not", 6, 9],
    ["&lt;3", 10, 15],
    ["bad", 16, 19],
  ]);
});

it("does not let one text change the result of the next", () => {
  const before = model.score("quite nice");
  model.scoreAll(["#".repeat(5000), "not but very ".repeat(3000), "#notgoodatall ".repeat(900)]);
  expect(model.score("quite nice")).toEqual(before);
});

it.each([[null], [42], ["a".repeat(LIMITS.textBytes + 1)], ["é".repeat(LIMITS.textBytes / 2 + 1)]])(
  "refuses what is not a text within the limit (%#)",
  (text) => {
    expect(() => model.score(text)).toThrow(InputError);
  },
);
