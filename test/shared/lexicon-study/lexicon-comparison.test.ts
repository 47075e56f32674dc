import fc from "fast-check";
import { expect, it } from "vitest";
import { orderAgreement, wordScoresOf } from "../../../shared/lexicon-study/comparison.ts";
import { negationFigure } from "../../../shared/lexicon-study/figures.ts";

const lexiconOf = (scores) => ({
  name: "",
  kind: "manual",
  hasContexts: false,
  entries: scores.map((score, index) => ({ term: `w${index}`, score })),
});
const agreement = (ours, theirs) => orderAgreement(wordScoresOf(lexiconOf(ours)), lexiconOf(theirs));

it("counts what a look at every pair counts, with ties and exact gaps", () => {
  const term = fc.record({ ours: fc.integer({ min: -3, max: 3 }), theirs: fc.integer({ min: -10, max: 10 }) });
  fc.assert(
    fc.property(fc.array(term, { maxLength: 40, size: "max" }), (terms) => {
      const pairs = terms.flatMap((a) => terms.map((b) => ({ gap: a.theirs - b.theirs, isAlike: a.ours > b.ours })));
      const expected = Array.from({ length: 9 }, (_, step) => {
        const apart = pairs.filter(({ gap }) => gap > 0 && gap >= 2 * step);
        const share = apart.filter(({ isAlike }) => isAlike).length / apart.length;
        return { threshold: step / 10, count: apart.length, share };
      });
      expect(
        agreement(
          terms.map(({ ours }) => ours),
          terms.map(({ theirs }) => theirs / 10),
        ),
      ).toEqual(expected);
    }),
    { numRuns: 100 },
  );
});

it("counts the five billion pairs of 100,000 terms", () => {
  const scores = Array.from({ length: 100_000 }, (_, index) => index - 50_000);
  expect(agreement(scores, scores)[0]).toEqual({ threshold: 0, count: 4_999_950_000, share: 1 });
});

it("draws a sample of very many words, and says so", () => {
  const points = Array.from({ length: 20_000 }, (_, index) => [index, -index]);
  const [dots] = negationFigure("large", { positive: { points, reversed: 1 } }).series;
  expect(dots.name).toBe("20000 positive words, one in 4 drawn");
  expect(dots.points).toHaveLength(5_000);
});
