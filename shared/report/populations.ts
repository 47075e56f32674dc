import { areSentiments, type ByLabel, type Label } from "../labels.ts";
import { Correction, type Labelled } from "./labels/correction.ts";
import { rounded } from "./numbers.ts";
import type { Reason } from "./reasons.ts";
import { FEWEST_TO_JUDGE, MODEL_SAMPLE_SIZE, type Share, shareOf } from "./shares.ts";
import { postsIn, probabilitySumsIn, type Tally } from "./tally.ts";

/** How a group or a period differs from all the others together, by the model's own labels. */
export interface Contrast {
  /** Negative, for sentiments. Otherwise the class in which it most surely exceeds the rest. */
  readonly label: string;
  readonly share: number;
  readonly restShare: number;
  readonly z: number;
  /** At the 5% level, allowing for the number of groups or periods. */
  readonly beyondChance: boolean;
}

/** All the posts, a group or a period. */
export interface Population {
  readonly name: string;
  /** The posts that got a class. Each share is a part of these. */
  readonly posts: number;
  /** Further posts, which are empty or in a language that the model does not read. */
  readonly unknown: number;
  /** In a report with labels, how many of the posts have one. */
  readonly labelled?: number;
  readonly tooSmall: boolean;
  /** Empty if there are no posts. */
  readonly shares: ByLabel<Share>;
  /** For a group or a period that is large enough to judge. */
  readonly againstRest?: Contrast;
  /** For a large or unusual one. */
  readonly why?: readonly Reason[];
}

/** A report's labelled sample, whole and by the names of the populations to measure. */
export interface SortedSample {
  readonly all: readonly Labelled[];
  readonly parts: ReadonlyMap<string, readonly Labelled[]>;
}

/** `part` is the population's name among the sample's parts, if that is another. */
export type Measure = (name: string, tally: Readonly<Tally>, part?: string) => Population;

/** Makes the function that turns a tally into shares. */
export function measureOf(classes: readonly Label[], sample?: SortedSample): Measure {
  const correction = sample && new Correction(sample.all, [...sample.parts.values()]);
  // The allowance was measured on sentiment, and says nothing of other classes.
  const modelSampleSize = areSentiments(classes) ? MODEL_SAMPLE_SIZE : Infinity;
  return (name, tally, part = name) => {
    const own = sample?.parts.get(part) ?? [];
    const posts = postsIn(tally, classes.length);
    const corrected = correction?.sharesOf(posts, probabilitySumsIn(tally, classes.length), own);
    const shares = (posts > 0 ? classes : []).map((label, k) => {
      const counted = tally[k] ?? 0;
      const { share, low, high } = corrected?.[k] ?? shareOf(counted, posts, modelSampleSize);
      return [label, { counted, share: rounded(share), low: rounded(low), high: rounded(high) }];
    });
    return {
      name,
      posts,
      unknown: tally[classes.length] ?? 0,
      labelled: correction && own.length,
      tooSmall: posts < FEWEST_TO_JUDGE,
      shares: Object.fromEntries(shares),
    };
  };
}
