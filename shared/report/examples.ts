import { withoutEntities } from "../records/read/escapes.ts";
import { linesOf, type Term, termOf } from "./terms.ts";
import type { SampledPost } from "./text-sample.ts";

export interface ExamplePost {
  readonly text: string;
  /** The probability of the label that it got. */
  readonly probability: number;
}

/** In bytes. Longer posts would fill the page. */
export const LONGEST_EXAMPLE = 600;

const holds = ({ terms }: SampledPost, { term, negated }: Term): boolean =>
  terms.includes(term) &&
  linesOf(terms)
    .map(termOf)
    .some((each) => each.term === term && each.negated === negated);

/** The clearest post for each of the first terms, and then the clearest of the rest. */
export function examplesOf(posts: readonly SampledPost[], most: number, terms: readonly Term[] = []): ExamplePost[] {
  const ranked = posts.filter(({ text }) => text !== undefined).sort((a, b) => b.probability - a.probability);
  const clearest = terms.flatMap((term) => ranked.find((post) => holds(post, term)) ?? []);
  const chosen = new Set([...clearest, ...ranked.slice(0, most)]);
  return [...chosen]
    .slice(0, most)
    .map(({ text, probability }) => ({ text: withoutEntities(text as string), probability }));
}
