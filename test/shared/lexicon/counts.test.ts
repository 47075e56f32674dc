import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadModel } from "../../../library/index.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { mergeBlock } from "../../../shared/lexicon/count-blocks.ts";
import { COUNTING_VERSION, Counter } from "../../../shared/lexicon/counter.ts";
import { Counts } from "../../../shared/lexicon/counts.ts";
import { pmiScore, scoreCounts } from "../../../shared/lexicon/pmi.ts";
import { DEFAULT_SEEDS } from "../../../shared/lexicon/seeds.ts";
import { TextReader } from "../../../shared/text/text-reader.ts";
import { inventPosts, tweetLike } from "../../support/posts.ts";

const reader = new TextReader(ENGLISH);

function count(posts, settings = {}) {
  const counter = new Counter({ language: ENGLISH, ...settings }, reader);
  for (const [text, label] of posts) counter.add(Buffer.from(text), 0, Buffer.byteLength(text), label);
  return { counts: counter.finish(), blocks: counter.blocks(), tally: counter.tally };
}

it("scores by equation 3, with one added to each count", () => {
  expect(pmiScore(7, 1, { positiveTokens: 100, negativeTokens: 200 })).toBe(3);
  expect(pmiScore(0, 7, { positiveTokens: 100, negativeTokens: 100 })).toBe(-3);
});

it("counts each context apart, and all of them together for the base lexicon", () => {
  const { counts, tally } = count([
    ["very good", "positive"],
    ["good", "positive"],
    ["good day", "positive"],
    ["not good", "negative"],
    ["not very good", "negative"],
  ]);
  const tables = scoreCounts(counts, tally, 1);
  expect(tables["base-unigrams"]).toEqual([
    "day\t1.000\t1\t0",
    "good\t0.415\t3\t2",
    "not\t-1.585\t0\t2",
    "very\t0.000\t1\t1",
  ]);
  expect(tables["context-unigrams"].filter((line) => line.startsWith("good"))).toEqual([
    "good\t2.000\t3\t0",
    "good_NEG\t-1.000\t0\t1",
    "good_NEGFIRST\t-1.000\t0\t1",
  ]);
  expect(tables["base-bigrams"]).toContain("very good\t0.000\t1\t1");
  expect(tables["context-bigrams"]).toContain("very_NEG good_NEG\t-1.000\t0\t1");
  expect(scoreCounts(counts, tally, 3)["base-unigrams"]).toEqual(["good\t0.415\t3\t2"]);
});

it("counts a word in the context where a post first has it", () => {
  const { counts, tally } = count([
    ["not good. good, good", "positive"],
    ["rain", "negative"],
  ]);
  expect(tally).toMatchObject({ positiveTokens: 4, negativeTokens: 1 });
  const lines = scoreCounts(counts, tally, 1)["context-unigrams"];
  expect(lines.filter((line) => line.startsWith("good"))).toEqual(["good_NEGFIRST\t-1.000\t1\t0"]);
});

it("counts each term of a post once in every table, however long the post", () => {
  const totals = { positiveTokens: 1, negativeTokens: 1 };
  const many = Array.from({ length: 700 }, (_, at) => `w${at}`).join(" ");
  const tablesOf = (...texts) =>
    scoreCounts(
      count(
        texts.map((text) => [text, "positive"]),
        { pairs: true },
      ).counts,
      totals,
      2,
    );
  fc.assert(
    fc.property(tweetLike, (text) => {
      expect(Object.values(tablesOf(`${text} . not ${text} . ${text}`)).flat()).toEqual([]);
    }),
  );
  expect(Object.values(tablesOf(`${many} ${many}`)).flat()).toEqual([]);
  expect(tablesOf(many, many)["base-bigrams"]).toHaveLength(699);
});

it("counts every bigram of a post that repeats its words", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("cat", "dog", "owl"), { maxLength: 12 }), (words) => {
      const { counts } = count([[words.join(" "), "positive"]]);
      const bigrams = new Set(words.slice(1).map((word, at) => `${words[at]} ${word}\t1.000\t1\t0`));
      const tables = scoreCounts(counts, { positiveTokens: 1, negativeTokens: 1 }, 1);
      expect(tables["base-bigrams"]).toEqual([...bigrams].sort());
    }),
  );
});

it("has a version for each way of counting, since buckets keep counts", () => {
  const seeds = DEFAULT_SEEDS["emoticons+emoji"];
  const posts = inventPosts(300).map(({ text }, at) => [`${text}, "${text}" #Day http://a.io ${at % 2 ? ":)" : ":("}`]);
  const digest = createHash("sha256").update(JSON.stringify(DEFAULT_SEEDS));
  for (const block of count(posts, { seeds, pairs: true }).blocks) digest.update(block);
  // When the digest changes, raise the version with it.
  expect([COUNTING_VERSION, digest.digest("hex").slice(0, 12)]).toEqual([2, "f1ca20a1c906"]);
});

it("labels by seeds, which are then no evidence, and counts what it drops", async () => {
  const posts = [
    "sunny :) morning",
    "rainy evening :(",
    "both :) :(",
    "neither one",
    "RT @a: sunny morning :)",
    "qué día :)",
  ];
  const settings = { seeds: DEFAULT_SEEDS.emoticons, identifier: (await loadModel()).data.identifier };
  const { counts, tally } = count(
    posts.map((text) => [text]),
    settings,
  );
  expect(tally).toMatchObject({ positive: 1, negative: 1, mixed: 1, unlabelled: 1, retweets: 1, notEnglish: 1 });
  const terms = (table) => scoreCounts(counts, tally, 1)[table].map((line) => line.split("\t")[0]);
  expect(terms("base-unigrams")).toEqual(["evening", "morning", "rainy", "sunny"]);
  expect(terms("base-bigrams")).toEqual(["rainy evening"]);
});

it("merges to the same counts however they were sharded and ordered", () => {
  const shards = fc.array(fc.array(fc.tuple(tweetLike, fc.constantFrom("positive", "negative")), { maxLength: 4 }));
  const totals = { positiveTokens: 1, negativeTokens: 1 };
  fc.assert(
    fc.property(shards, fc.infiniteStream(fc.nat()), (posts, ranks) => {
      const blocks = posts.flatMap((shard) => count(shard).blocks);
      const shuffled = blocks.map((block) => [ranks.next().value, block]).sort((a, b) => a[0] - b[0]);
      const merged = new Counts();
      for (const [, block] of shuffled) mergeBlock(merged, block);
      expect(scoreCounts(merged, totals, 1)).toEqual(scoreCounts(count(posts.flat()).counts, totals, 1));
    }),
    { numRuns: 100 },
  );
});

it("keeps a term in the base lexicon that reaches the minimum count only in all its contexts together", () => {
  const { counts, tally } = count([
    ["good day", "positive"],
    ["not good day", "positive"],
    ["never a good day", "positive"],
    ["bad", "negative"],
  ]);
  const tables = scoreCounts(counts, tally, 3);
  expect(tables["base-unigrams"]).toEqual(["day\t-1.170\t3\t0", "good\t-1.170\t3\t0"]);
  expect(tables["base-bigrams"]).toEqual(["good day\t-1.170\t3\t0"]);
  expect([...tables["context-unigrams"], ...tables["context-bigrams"]]).toEqual([]);
});

it("counts the same in memory that another counter released", () => {
  const posts = [["not a good day", "positive"]];
  const { blocks } = count(posts);
  const earlier = new Counter({ language: ENGLISH });
  earlier.add(Buffer.from("what a bad day it was"), 0, 21, "negative");
  earlier.blocks();
  earlier.release();
  expect(count(posts).blocks).toEqual(blocks);
});
