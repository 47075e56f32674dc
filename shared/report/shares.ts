import { type Interval, wilson } from "../metrics/intervals.ts";

/** With the allowance for the model's error, `low` and `high` bound the share that people would give the label. */
export interface Share extends Interval {
  /** How many posts the model gave this label. */
  readonly counted: number;
  readonly share: number;
}

/** With fewer posts, sampling alone makes an interval some forty points wide. */
export const FEWEST_TO_JUDGE = 30;

/**
 * However many posts the shipped model labels, its shares are about as far from people's as those of a random sample of
 * this many posts, because its mistakes in a domain do not cancel out. `npm run bench shares` shows the choice.
 */
export const MODEL_SAMPLE_SIZE = 25;

/** `posts` must be 1 or more. A `modelSampleSize` of Infinity gives the interval for sampling alone. */
export function shareOf(counted: number, posts: number, modelSampleSize = MODEL_SAMPLE_SIZE): Share {
  const share = counted / posts;
  // The variances of sampling and of the model's error add, and each is inverse to a sample's size.
  const effectiveSize = 1 / (1 / posts + 1 / modelSampleSize);
  return { counted, share, ...wilson(share * effectiveSize, effectiveSize) };
}
