import { mean, sum } from "simple-statistics";
import { type Interval, wilson } from "../../metrics/intervals.ts";

/** A post that the model scored and a person labelled. */
export interface Labelled {
  readonly probabilities: readonly number[];
  /** The index of the person's class, or -1 for a sentiment that the model lacks. */
  readonly truth: number;
}

export interface Estimate extends Interval {
  readonly share: number;
}

/**
 * The whole sample tells no more about the model's error in one group than this many labels from the group itself.
 * `npm run bench labels` shows the choice.
 */
export const BORROWED_LABELS = 20;

const clamped = (share: number): number => Math.min(1, Math.max(0, share));

/**
 * Corrects shares with a labelled random sample, by prediction-powered inference (Angelopoulos et al. 2023). A labelled
 * post counts as labelled. Each other post counts as λp, plus the mean of y − λp over the labelled ones, where p is the
 * model's probability, y is 1 if a person chose the class, and λ is the slope of y on p. One λ serves all the classes,
 * so that the shares add up.
 */
export class Correction {
  private readonly slope: number;
  /** Of y − λp over the whole sample, by class. */
  private readonly errors: readonly { readonly mean: number; readonly variance: number }[];
  private readonly borrowed: number;

  /** `parts` are the sample's posts in each of the groups or periods to correct. It must have `most` posts or more. */
  constructor(sample: readonly Labelled[], parts: readonly (readonly Labelled[])[] = [], most = BORROWED_LABELS) {
    const means = sample[0].probabilities.map((_, k) => mean(sample.map(({ probabilities }) => probabilities[k])));
    let [covariance, variance] = [0, 0];
    for (const { probabilities, truth } of sample) {
      for (const [k, p] of probabilities.entries()) {
        covariance += (p - means[k]) * Number(truth === k);
        variance += (p - means[k]) ** 2;
      }
    }
    // Probabilities that hardly vary have no slope to speak of.
    this.slope = covariance / (variance + 0.01);
    this.errors = means.map((_, k) => {
      const errors = this.errorsOf(sample, k);
      // With one whole mistake added, a sample that met none does not claim that there are none.
      return { mean: mean(errors), variance: (squaresAround(errors, mean(errors)) + 1) / (sample.length - 1) };
    });
    // The more the errors differ from part to part, the less the whole sample tells of any one.
    this.borrowed = Math.max(1, 1 / Math.max(1 / most, this.correlationWithin(parts)));
  }

  /** For all the posts, a group or a period: its size, its sum of probabilities by class, and its part of the sample. */
  sharesOf(posts: number, probabilitySums: readonly number[], own: readonly Labelled[]): Estimate[] {
    const unlabelled = posts - own.length;
    const guesses = probabilitySums.map((all, k) => {
      const rest = all - sum(own.map(({ probabilities }) => probabilities[k]));
      return unlabelled > 0 ? this.guess(k, rest / unlabelled, unlabelled, own) : { share: 0, variance: 1, size: 1 };
    });
    const total = Math.max(1, sum(guesses.map(({ share }) => share)));
    return guesses.map(({ share: raw, variance, size }, k) => {
      const share = raw / total;
      // Wilson's interval for a plain sample of the same variance stays between 0 and 1, and keeps a width at both.
      const smoothed = (share * size + 1) / (size + 2);
      const worth = (smoothed * (1 - smoothed)) / variance;
      const { low, high } = wilson(share * worth, worth);
      const known = own.filter(({ truth }) => truth === k).length;
      const ofAll = (part: number): number => (known + unlabelled * part) / posts;
      return { share: ofAll(share), low: ofAll(low), high: ofAll(high) };
    });
  }

  /** A class's share of the unlabelled posts. Too few labels of their own are made up with the whole sample's mean. */
  private guess(k: number, meanProbability: number, unlabelled: number, own: readonly Labelled[]) {
    const { borrowed, errors: whole } = this;
    const errors = this.errorsOf(own, k);
    const size = Math.max(own.length, borrowed);
    const shift = (sum(errors) + (size - own.length) * whole[k].mean) / size;
    const spread =
      (squaresAround(errors, shift) + BORROWED_LABELS * whole[k].variance) / (own.length + BORROWED_LABELS);
    const variance = spread * (1 / size + 1 / unlabelled);
    return { share: clamped(this.slope * meanProbability + shift), variance, size };
  }

  /** How alike the errors of two posts in one part are: their intraclass correlation. */
  private correlationWithin(parts: readonly (readonly Labelled[])[]): number {
    let [covariance, variance] = [0, 0];
    for (const part of parts.filter(({ length }) => length > 1)) {
      for (const [k, whole] of this.errors.entries()) {
        const errors = this.errorsOf(part, k).map((error) => error - whole.mean);
        covariance += (sum(errors) ** 2 - squaresAround(errors, 0)) / (part.length - 1);
        variance += part.length * whole.variance;
      }
    }
    return variance > 0 ? covariance / variance : 0;
  }

  private errorsOf(posts: readonly Labelled[], k: number): number[] {
    return posts.map(({ probabilities, truth }) => Number(truth === k) - this.slope * probabilities[k]);
  }
}

const squaresAround = (values: readonly number[], centre: number): number =>
  sum(values.map((value) => (value - centre) ** 2));
