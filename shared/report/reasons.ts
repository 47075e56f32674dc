import { type ExamplePost, examplesOf } from "./examples.ts";
import type { Side, TermIndex, TypicalTerm } from "./term-index.ts";
import type { SampledPost } from "./text-sample.ts";

/** What a group's or a period's posts of one class say, that the rest's posts of that class do not. */
export interface Reason {
  readonly label: string;
  /** How many texts were read here and in the rest, of any class. A term's counts are parts of these. */
  readonly texts: number;
  readonly otherTexts: number;
  readonly terms: readonly TypicalTerm[];
  readonly examples: readonly ExamplePost[];
}

const TERMS = 6;
const EXAMPLES = 2;
/** Thousands of terms are compared, so a smaller difference would often be chance. */
const LEAST = { ratio: 1.5, z: 3.7 };

/** A rate is a part of all of a side's posts, so that more of the usual complaint shows as well as a new one. */
export function reasonOf(
  own: readonly SampledPost[],
  rest: readonly SampledPost[],
  index: TermIndex,
  label: string,
  k: number,
  isOwn?: (term: string) => boolean,
): Reason {
  const [side, other] = [own, rest].map(
    (posts): Side => ({ posts: posts.filter(({ winner }) => winner === k), size: posts.length }),
  );
  const typical = rest.length > 0 ? index.typicalOf(side, other, LEAST) : [];
  const terms = typical.filter(({ term }) => !isOwn?.(term)).slice(0, TERMS);
  const examples = examplesOf(side.posts, EXAMPLES, terms);
  return { label, texts: own.length, otherTexts: rest.length, terms, examples };
}
