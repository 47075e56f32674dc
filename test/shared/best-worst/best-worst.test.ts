import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreItems, splitHalfReliability } from "../../../shared/best-worst/scores.ts";
import { chooseTerms } from "../../../shared/best-worst/terms.ts";
import { makeTuples } from "../../../shared/best-worst/tuples.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";

const itemsUpTo = (count) => Array.from({ length: count }, (_, item) => String(item));

test("tuples are unique, hold four different items, and use all items equally", () => {
  const property = fc.property(fc.integer({ min: 4, max: 13 }), fc.nat(), fc.nat(1000), (size, pick, seed) => {
    const [least, most] = [Math.ceil(size / 4), (size * (size - 1) * (size - 2) * (size - 3)) / 24];
    const count = least + (pick % (most - least + 1));
    const tuples = makeTuples(itemsUpTo(size), seed, count);
    expect(new Set(tuples.map((tuple) => tuple.toSorted().join())).size).toBe(count);
    expect(tuples.every((tuple) => new Set(tuple).size === 4)).toBe(true);
    const uses = itemsUpTo(size).map((item) => tuples.filter((tuple) => tuple.includes(item)).length);
    expect(Math.max(...uses) - Math.min(...uses)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1 });
});

test("there are two tuples for each different item, or as many as there can be", () => {
  expect([100, 5].map((size) => makeTuples([...itemsUpTo(size), "0"], 1).length)).toEqual([200, 5]);
  expect(() => makeTuples(["a", "b", "c", "c"], 1)).toThrow("there are 3");
  expect(() => makeTuples(itemsUpTo(5), 1, 6)).toThrow("from 2 to 5 tuples");
});

const answer = (items, best, worst) => ({ items: [...items], best, worst });

test("a score is the share of times best less the share of times worst", () => {
  const scores = scoreItems([answer("abcd", "a", "d"), answer("abcd", "b", "d"), answer("abce", "a", "b")]);
  expect(scores.map(({ term, score }) => [term, score])).toEqual([
    ["a", 2 / 3],
    ["b", 0],
    ["c", 0],
    ["e", 0],
    ["d", -1],
  ]);
});

test("reliability is 1 when people agree, -1 when they are opposed, and unknown with one answer a tuple", () => {
  const first = answer("abcd", "a", "d");
  const reliability = (second) => splitHalfReliability([first, second], 1);
  const near = (value, meanDifference) => ({
    spearman: expect.closeTo(value),
    pearson: expect.closeTo(value),
    meanDifference,
  });
  expect(reliability(answer("dcba", "a", "d"))).toEqual(near(1, 0));
  expect(reliability(answer("abcd", "d", "a"))).toEqual(near(-1, 1));
  expect(reliability(answer("abce", "a", "b"))).toBeUndefined();
});

test("chooses each bin's commonest words, fewer near 0, and negated ones with their commonest negator", () => {
  const entries = [
    ["awful", -5, 9],
    ["fun_NEGFIRST", -4.5, 9],
    ["not fun_NEG", -4, 5],
    ["no fun_NEG", -4, 8],
    ["table", 0.5, 90],
    ["chair", 0.5, 80],
    ["the", 0.5, 999],
    ["fab", 5, 6],
    ["great", 5, 70],
    ["#win", 5, 99],
    ["super", 4.5, 60],
    ["lovely", 4.2, 50],
  ].map(([term, score, positive]) => ({ term, score, positive, negative: 0 }));
  const lexicon = { name: "mine", hasContexts: true, kind: "automatic", entries };
  expect(chooseTerms(lexicon, ENGLISH, 3)).toEqual(["awful", "no fun", "table", "great", "super", "lovely"]);
  expect(() => chooseTerms({ ...lexicon, kind: "manual" }, ENGLISH, 3)).toThrow("no counts");
});
