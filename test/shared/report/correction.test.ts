import { mean, sum } from "simple-statistics";
import { expect, it } from "vitest";
import { Random } from "../../../shared/learn/random.ts";
import { Correction } from "../../../shared/report/labels/correction.ts";
import { certaintyOf, modelStrata, oddityOf } from "../../../shared/report/labels/randomness.ts";
import { count } from "../../../shared/report/tally.ts";

const random = new Random(1);

/** A model that is sure of most posts. With the chance `bias`, people choose class 0 whatever it says. */
const groupOf = (size, bias) =>
  Array.from({ length: size }, () => {
    const p = (1 - Math.cos(Math.PI * random.fraction())) / 2;
    const truth = Number(random.fraction() >= bias && random.fraction() >= p);
    return { probabilities: [p, 1 - p], winner: Number(p < 0.5), truth };
  });

/** Over 200 draws of 300 labels: how often class 0's interval holds, and its mean width. */
function trial(groups) {
  const posts = groups.flatMap((group, at) => group.map((post) => ({ ...post, at })));
  const order = Int32Array.from(posts.keys());
  const sums = groups.map((group) => [0, 1].map((k) => sum(group.map(({ probabilities }) => probabilities[k]))));
  const truths = groups.map((group) => mean(group.map(({ truth }) => Number(truth === 0))));
  const results = Array.from({ length: 200 }, () => {
    random.shuffle(order);
    const sample = Array.from(order.subarray(0, 300), (at) => posts[at]);
    const parts = groups.map((_, at) => sample.filter((post) => post.at === at));
    const correction = new Correction(sample, parts);
    return groups.map(({ length }, at) => {
      const [{ low, high }] = correction.sharesOf(length, sums[at], parts[at]);
      return [Number(low <= truths[at] && truths[at] <= high), high - low];
    });
  }).flat();
  return [0, 1].map((at) => mean(results.map((result) => result[at])));
}

it("holds people's share, in a narrower interval than the labels give alone", () => {
  const [held, width] = trial([groupOf(5000, 0.1)]);
  expect(held).toBeGreaterThan(0.92);
  // The labels alone give 2 × 1.96 × √(0.55 × 0.45 / 300) = 0.113.
  expect(width).toBeLessThan(0.8 * 0.113);
});

it("holds small groups' shares, even where the model's error differs much among them", () => {
  const [held] = trial(Array.from({ length: 60 }, (_, at) => groupOf(80, at % 2 ? 0.8 : 0)));
  expect(held).toBeGreaterThan(0.9);
});

it("gives the labels' own share where every post has one, and doubts a sample without mistakes", () => {
  const sample = Array.from({ length: 40 }, (_, at) => ({
    probabilities: at < 10 ? [1, 0] : [0, 1],
    truth: +(at >= 10),
  }));
  const correction = new Correction(sample);
  expect(correction.sharesOf(40, [10, 30], sample)[0]).toEqual({ share: 0.25, low: 0.25, high: 0.25 });
  const [{ low, high }] = correction.sharesOf(4000, [1000, 3000], sample);
  expect(high - low).toBeGreaterThan(0.05);
});

it("tells the model's least certain posts from a random sample", () => {
  const [posts, answers, certainties] = [groupOf(2000, 0), [], []];
  for (const post of posts) {
    count(answers, post.winner);
    count(certainties, certaintyOf(post));
  }
  const oddity = (sample) => oddityOf(100, 2000, modelStrata(["a", "b"], answers, certainties, sample.slice(0, 100)));
  expect(oddity(posts)).toBeUndefined();
  expect(oddity(posts.filter((post) => certaintyOf(post) < 8))).toMatch(/100\.0% .* less than 80% certain/);
});
