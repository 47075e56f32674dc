import { expect, it } from "vitest";
import { CLUSTERS_PER_WORD, clusterVectors, toUnitLength } from "../../../shared/learn/clusters.ts";
import { Random } from "../../../shared/learn/random.ts";
import { learnVectors, SKIP_GRAM_DEFAULTS } from "../../../shared/learn/skip-gram.ts";
import { TokenCorpus } from "../../../shared/learn/token-corpus.ts";
import { Tokenizer } from "../../../shared/text/tokenizer.ts";

const TOPICS = ["cat dog paw fur tail", "bus road train fare stop", "tea cake jam scone milk"].map((t) => t.split(" "));
const [corpus, tokenizer, random] = [new TokenCorpus(), new Tokenizer(), new Random(1)];
for (let text = 0; text < 1500; text++) {
  const words = Array.from({ length: 6 }, () => TOPICS[text % 3][random.below(5)]);
  corpus.add(tokenizer.tokenizeBytes(Buffer.from(`${words.join(" ")} rare${text}`)));
}
const numbered = corpus.numbered(2);
const settings = { ...SKIP_GRAM_DEFAULTS, dimensions: 16, sampling: 1, epochs: 3 };
const vectors = learnVectors(numbered, settings);
const vectorOf = (word) => toUnitLength(vectors.slice(16 * numbered.words.indexOf(word)).slice(0, 16));
const cosine = (a, b) => vectorOf(a).reduce((sum, value, axis) => sum + value * vectorOf(b)[axis], 0);

it("leaves out rare words", () => {
  expect(numbered.words.toSorted()).toEqual(TOPICS.flat().toSorted());
});

it("puts words that keep the same company close together", () => {
  for (const [index, [word, ...friends]] of TOPICS.entries()) {
    for (const friend of friends) expect(cosine(word, friend)).toBeGreaterThan(0.9);
    for (const stranger of TOPICS[(index + 1) % 3]) expect(cosine(word, stranger)).toBeLessThan(0.5);
  }
});

it("is seeded", () => {
  expect(learnVectors(numbered, settings)).toEqual(vectors);
  expect(learnVectors(numbered, { ...settings, seed: 2 })).not.toEqual(vectors);
});

it("clusters the vectors by topic", () => {
  const nearest = clusterVectors(Float32Array.from(TOPICS.flat().flatMap((word) => [...vectorOf(word)])), 16, 3);
  expect(nearest.filter((_, at) => at % CLUSTERS_PER_WORD === 0).join("")).toBe("000001111122222");
});
