import { areSentiments, type ByLabel, type Label } from "../labels.ts";
import type { Side, TermIndex, TypicalTerm } from "./term-index.ts";
import type { SampledPost } from "./text-sample.ts";

/** A term that sets one class's posts apart from those of the other compared classes. */
export interface Driver extends TypicalTerm {
  /** The same two counts by label, where positive is compared with negative. */
  readonly positive?: number;
  readonly negative?: number;
}

/** For each of the compared classes. */
export type Drivers = ByLabel<Record<"words" | "hashtags", Driver[]>>;

const SHOWN = 10;
const LEAST = { ratio: 2, z: 0 };

/** Whether neutral posts are left out, so that the terms tell praise from complaint and not opinion from fact. */
export const comparesPolarities = (classes: readonly Label[]): boolean =>
  areSentiments(classes) && classes.includes("positive") && classes.includes("negative");

/** The classes whose terms are counted. Each is compared with the rest of them. */
export const comparedClasses = (classes: readonly Label[]): readonly string[] =>
  comparesPolarities(classes) ? ["positive", "negative"] : classes;

/** The terms that most set each class apart. */
export function driversOf(sampled: readonly SampledPost[], index: TermIndex, classes: readonly Label[]): Drivers {
  const compared = comparedClasses(classes);
  const sideOf = (labels: readonly Label[]): Side => {
    const isIn = classes.map((label) => labels.includes(label));
    const posts = sampled.filter(({ winner }) => isIn[winner]);
    return { counts: index.countsIn(posts), size: posts.length };
  };
  const lists = compared.map((label) => {
    const typical = index.typicalOf(sideOf([label]), sideOf(compared.filter((other) => other !== label)), LEAST);
    // Where praise is rare, a term can be commoner in it and yet be mostly complaint. Nobody would call that positive.
    const ranked = comparesPolarities(classes)
      ? typical.filter(({ posts, otherPosts }) => posts > otherPosts).map((term) => withPolarities(term, label))
      : typical;
    const top = (areHashtags: boolean): Driver[] =>
      ranked.filter(({ term }) => term.startsWith("#") === areHashtags).slice(0, SHOWN);
    return [label, { words: top(false), hashtags: top(true) }];
  });
  return Object.fromEntries(lists);
}

function withPolarities(term: TypicalTerm, label: Label): Driver {
  const { posts, otherPosts } = term;
  const [positive, negative] = label === "positive" ? [posts, otherPosts] : [otherPosts, posts];
  return { ...term, positive, negative };
}
