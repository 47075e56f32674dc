// Each post gets a rank from the seed and from itself alone, and a sample is the posts of the lowest ranks.
// So it does not matter how the input is cut up, or which thread reads which part.

import { Random } from "../learn/random.ts";
import { combine } from "../tables/hash.ts";

/** Uniform in [0, 1). `place` is the record's number in the input. */
export const randomRank = (seed: number, place: number): number => new Random(combine(seed, place)).fraction();

/** The lead of the likeliest class over the next: margin sampling (Scheffer et al. 2001). */
function marginOf(probabilities: Iterable<number>): number {
  let [first, second] = [0, 0];
  for (const probability of probabilities) {
    second = Math.max(second, Math.min(first, probability));
    first = Math.max(first, probability);
  }
  return first - second;
}

/**
 * Chance keeps the sample varied, where the smallest margins alone may all be one kind of post.
 * It has its own stream, or a model would be trained on much of the random sample that is meant to test it.
 */
export const uncertainRank = (seed: number, place: number, probabilities: Iterable<number>): number =>
  marginOf(probabilities) * randomRank(~seed, place);
