import { describe, expect, it } from "vitest";
import { ablate, repeat, searchGrid, searchGroups } from "../../../shared/experiments/experiments.ts";
import { Study } from "../../../shared/experiments/study.ts";
import { emptyResources } from "../../../shared/features/resources.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { Random } from "../../../shared/learn/random.ts";
import { underStrategy } from "../../../shared/lexicon/negation-strategies.ts";
import { wilson } from "../../../shared/metrics/intervals.ts";
import { metricsOf } from "../../../shared/metrics/metrics.ts";
import { bootstrapIntervals, randomizationTest } from "../../../shared/metrics/significance.ts";
import { inventPosts } from "../../support/posts.ts";

const bare = emptyResources(ENGLISH);
const study = new Study("fast", bare, [inventPosts(240), inventPosts(90, 2)]);

it("finds the groups that matter", () => {
  const [all, shape, words] = ablate(study, [["shape"], ["word", "bigram", "letters"]], {});
  expect(all.results[1].metrics.accuracy).toBe(1);
  expect(shape.results[1].p).toBe(1);
  expect(words.results[1].metrics.accuracy).toBeLessThan(0.6);
  expect(words.results[1].p).toBeLessThan(0.01);
  expect(() => study.run({ without: ["colour"] })).toThrow(/no feature group "colour". Choose from .*bigram/);
});

it("ranks every combination, and every cost", () => {
  const ranked = searchGroups(study, ["letters", "shape", "word"], 1, { without: ["bigram"] });
  expect(ranked).toHaveLength(7);
  expect(ranked.at(-1).name).toBe("without letters, word");
  expect(searchGrid(study, [0.1, 1], [1, 0.1], 2, {}).map(({ runs }) => runs.length)).toEqual([2, 2, 2, 2]);
});

it("tests on a fifth of the rows, in one stage or two", () => {
  // A text's repeats share a fold, which would make the folds uneven.
  const distinct = inventPosts(240).map((post, at) => ({ ...post, text: `${at} ${post.text}` }));
  const even = new Study("fast", bare, [distinct]);
  for (const twoStage of [false, true]) expect(even.split({ twoStage })).toMatchObject({ count: 48, accuracy: 1 });
});

it("leaks no held-out label, through naive Bayes weighting or otherwise", () => {
  const random = new Random(5);
  const noise = Array.from({ length: 400 }, (_, row) => ({
    text: Array.from({ length: 8 }, () => `w${random.below(1500)}`).join(" "),
    label: row % 2 ? "positive" : "negative",
  }));
  const blind = new Study("nrc", bare, [noise]);
  expect(
    repeat("", { cost: 0.1, without: ["pos"] }, 3, (settings) => blind.crossValidate(settings)).accuracy.mean,
  ).toBeLessThan(0.6);
});

describe("significance", () => {
  const answers = (right, wrong) => [...Array(right).fill("positive"), ...Array(wrong).fill("negative")];

  it("agrees with the sign test, which is exact for accuracy", () => {
    // Eight wins to two: (45 + 10 + 1) / 1024.
    const [first, second] = [answers(8, 2), answers(2, 8).reverse()];
    expect(Math.abs(randomizationTest(answers(10, 0), first, second, "accuracy") - 56 / 1024)).toBeLessThan(0.02);
  });

  it.each([400, 100_000])("gives a bootstrap interval near Wilson's for %i rows", (count) => {
    const { accuracy } = bootstrapIntervals(metricsOf(answers(count, 0), answers(0.75 * count, 0.25 * count)));
    const expected = wilson(0.75 * count, count);
    expect((accuracy.high - accuracy.low) / (expected.high - expected.low)).toBeCloseTo(1, 0.7);
    expect(accuracy.low).toBeCloseTo(expected.low, 1.8);
  });
});

it("scores negated terms as each strategy does", () => {
  const entries = [
    { term: "good_NEG", score: -1, positive: 10, negative: 20 },
    { term: "good_NEGFIRST", score: -3, positive: 1, negative: 9 },
  ];
  expect(underStrategy({ entries }, "contextual").entries).toEqual([{ term: "good_NEG", score: -1.5 }]);
  expect(underStrategy({ entries: [{ term: "good", score: 2 }] }, "reversing").entries).toContainEqual({
    term: "good_NEG",
    score: -2,
  });
});
