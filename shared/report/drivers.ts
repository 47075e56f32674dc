import { areSentiments, type ByLabel, type Label } from "../labels.ts";
import { cellsPerTerm, type WordCounts } from "./words.ts";

/** A term that sets one class's posts apart. */
export interface Driver {
  readonly term: string;
  readonly negated: boolean;
  /** How many of the class's posts hold it. */
  readonly posts: number;
  /** How many posts of the other compared classes do. */
  readonly otherPosts: number;
  /** The same two counts by label, where positive is compared with negative. */
  readonly positive?: number;
  readonly negative?: number;
}

/** For each of the compared classes. */
export type Drivers = ByLabel<Record<"words" | "hashtags", Driver[]>>;

const SHOWN = 10;
const FEWEST_POSTS = 2;
/** In enough posts even "is" is surely commoner in one class, but not by this factor. */
const LEAST_RATIO = 2;

/** Whether neutral posts are left out, so that the terms tell praise from complaint and not opinion from fact. */
export const comparesPolarities = (classes: readonly Label[]): boolean =>
  areSentiments(classes) && classes.includes("positive") && classes.includes("negative");

/** The classes whose terms are counted. Each is compared with the rest of them. */
export const comparedClasses = (classes: readonly Label[]): readonly string[] =>
  comparesPolarities(classes) ? ["positive", "negative"] : classes;

/** The terms that most set each class apart. `sizes` are the numbers of posts of the compared classes. */
export function driversOf(words: WordCounts, compared: readonly Label[], sizes: readonly number[]): Drivers {
  const allPosts = sizes.reduce((sum, size) => sum + size, 0);
  const candidates = compared.map((): { driver: Driver; lean: number }[] => []);
  const isPair = compared.length === 2;
  forEachCount(words, compared.length, (k, term, negated, posts, otherPosts) => {
    // Among many classes, some small one holds almost any word once by chance, so its own posts must repeat it.
    if ((isPair ? Math.max(posts, otherPosts) : posts) < FEWEST_POSTS) return;
    const lean = leanOf(posts, sizes[k], otherPosts, allPosts - sizes[k]);
    if (lean > 0) candidates[k].push({ driver: { term, negated, posts, otherPosts }, lean });
  });
  const lists = compared.map((label, k) => {
    const ranked = candidates[k]
      .sort((a, b) => b.lean - a.lean || (a.driver.term < b.driver.term ? -1 : 1))
      .map(({ driver }) => driver);
    const top = (areHashtags: boolean): Driver[] =>
      ranked
        .filter(({ term }) => term.startsWith("#") === areHashtags)
        .slice(0, SHOWN)
        .map((driver) => (comparesPolarities(compared) ? withPolarities(driver, label) : driver));
    return [label, { words: top(false), hashtags: top(true) }];
  });
  return Object.fromEntries(lists);
}

/** Visits each term, affirmed and negated, once for each class whose posts hold it. */
function forEachCount(
  { terms, counts }: WordCounts,
  classCount: number,
  visit: (k: number, term: string, negated: boolean, posts: number, otherPosts: number) => void,
): void {
  const spellings = terms.split("\n");
  const totals = new Int32Array(2 * spellings.length);
  for (let at = 0; at < counts.length; at += 2) totals[Math.floor(counts[at] / classCount)] += counts[at + 1];
  for (let at = 0; at < counts.length; at += 2) {
    const [cell, posts] = [counts[at], counts[at + 1]];
    const row = Math.floor(cell / classCount);
    const term = spellings[Math.floor(cell / cellsPerTerm(classCount))];
    visit(cell % classCount, term, row % 2 === 1, posts, totals[row] - posts);
  }
}

/** The z-score of two rates' difference, but for a factor that is the same for all of a class's terms; 0 if it is slight. */
function leanOf(posts: number, size: number, otherPosts: number, otherSize: number): number {
  // A post more on each side keeps the rates defined where one side is empty.
  const [rate, otherRate] = [posts / (size + 1), otherPosts / (otherSize + 1)];
  const pooled = (posts + otherPosts) / (size + otherSize + 2);
  return rate >= LEAST_RATIO * otherRate ? (rate - otherRate) / Math.sqrt(pooled * (1 - pooled)) : 0;
}

function withPolarities(driver: Driver, label: Label): Driver {
  const { posts, otherPosts } = driver;
  const [positive, negative] = label === "positive" ? [posts, otherPosts] : [otherPosts, posts];
  return { ...driver, positive, negative };
}
