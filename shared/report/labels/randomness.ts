import { quote } from "../../errors.ts";
import type { Label } from "../../labels.ts";
import { chanceOfStraying } from "../chance.ts";
import { percent, plural } from "../numbers.ts";
import { type Judgement, postsIn, type Tally } from "../tally.ts";

/** A kind of post, of which a random sample has about its due. */
export interface Stratum {
  /** It completes "posts that are …". */
  readonly description: string;
  readonly posts: number;
  readonly labelled: number;
}

/** A random sample is found odd less often than this. */
const FALSE_ALARMS = 1e-4;
const STEPS = 10;

/** The winner's probability, in whole tenths. */
export const certaintyOf = ({ winner, probabilities }: Judgement): number => Math.floor(STEPS * probabilities[winner]);

/** The posts that the model gave each class, and those below each step of certainty. The tallies are of all the posts. */
export function modelStrata(
  classes: readonly Label[],
  answers: Readonly<Tally>,
  certainties: Readonly<Tally>,
  labelled: readonly Judgement[],
): Stratum[] {
  return [
    ...classes.map((label, k) => ({
      description: `${quote(label)} to the model`,
      posts: answers[k] ?? 0,
      labelled: labelled.filter(({ winner }) => winner === k).length,
    })),
    ...Array.from({ length: STEPS - 1 }, (_, step) => ({
      description: `less than ${((step + 1) * 100) / STEPS}% certain to the model`,
      posts: postsIn(certainties, step + 1),
      labelled: labelled.filter((post) => certaintyOf(post) <= step).length,
    })),
  ];
}

/** A record's place in the input, in steps that grow, so that there are few however many the records. */
export const placeStepOf = (number: number): number => Math.ceil(4 * Math.log2(number));

/** The posts up to each step of `placeStepOf`. `places` counts all the posts by it. */
export const placeStrata = (places: Readonly<Tally>, labelled: readonly { readonly number: number }[]): Stratum[] =>
  places.map((_, step) => ({
    description: `among the first ${plural(Math.floor(2 ** (step / 4)), "record")}`,
    posts: postsIn(places, step + 1),
    labelled: labelled.filter(({ number }) => placeStepOf(number) <= step).length,
  }));

/** What chance would hardly give a random sample of `labelled` out of `posts`, if there is any such thing. */
export function oddityOf(labelled: number, posts: number, strata: readonly Stratum[]): string | undefined {
  const [{ chance, ...worst }] = strata
    .map((each) => ({ ...each, chance: chanceOfStraying(each.labelled, labelled, each.posts / posts) }))
    .sort((a, b) => a.chance - b.chance);
  if (chance * strata.length >= FALSE_ALARMS) return undefined;
  const [seen, due] = [worst.labelled / labelled, worst.posts / posts].map(percent);
  return `${seen} of the labelled posts are ${worst.description}, against ${due} of all the posts`;
}
