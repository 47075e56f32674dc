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

/**
 * Makes the function that sets some of these posts against the rest of them, in class `k`. A rate is a part of all of a
 * side's posts, so that more of the usual complaint shows as well as a new one.
 */
export function reasonFinder(all: readonly SampledPost[], index: TermIndex, label: string, k: number) {
  const inClass = (posts: readonly SampledPost[]): SampledPost[] => posts.filter(({ winner }) => winner === k);
  let totals: Int32Array | undefined;
  return (own: readonly SampledPost[], isOwn?: (term: string) => boolean): Reason => {
    totals ??= index.countsIn(inClass(all));
    const posts = inClass(own);
    const side: Side = { counts: index.countsIn(posts), size: own.length };
    const other: Side = { counts: totals.slice(), size: all.length - own.length };
    for (let id = 0; id < totals.length; id++) other.counts[id] -= side.counts[id];
    const typical = other.size > 0 ? index.typicalOf(side, other, LEAST) : [];
    const terms = typical.filter(({ term }) => !isOwn?.(term)).slice(0, TERMS);
    return { label, texts: side.size, otherTexts: other.size, terms, examples: examplesOf(posts, EXAMPLES, terms) };
  };
}
