import { zOfDifference } from "./chance.ts";
import { linesOf, type Term, termOf } from "./terms.ts";
import type { SampledPost } from "./text-sample.ts";

/** A term that sets some posts apart from others. */
export interface TypicalTerm extends Term {
  /** How many of those posts hold it. */
  readonly posts: number;
  /** How many of the others do. */
  readonly otherPosts: number;
}

/** One side of a comparison. */
export interface Side {
  /** From `countsIn`. */
  readonly counts: Int32Array;
  /** The number of posts that its rates are a part of. */
  readonly size: number;
}

const FEWEST_POSTS = 2;

/** In enough posts almost any word is surely commoner on one side, so the ratio of its rates has a bar too. */
export interface Bar {
  readonly ratio: number;
  readonly z: number;
}

/** Numbers a sample's terms, so that many comparisons can count them quickly. */
export class TermIndex {
  private readonly lines: readonly string[];
  private readonly ids = new Map<SampledPost["key"], number[]>();

  constructor(posts: readonly SampledPost[]) {
    const ids = new Map<string, number>();
    const idOf = (line: string): number => ids.get(line) ?? ids.set(line, ids.size).size - 1;
    for (const post of posts) this.ids.set(post.key, linesOf(post.terms).map(idOf));
    this.lines = [...ids.keys()];
  }

  /** The terms that are commoner on one side, surest first. */
  typicalOf(side: Side, other: Side, least: Bar): TypicalTerm[] {
    // A post more on each side keeps the rates defined where one side is empty.
    const [size, otherSize] = [side.size + 1, other.size + 1];
    const found: { z: number; line: string; posts: number; otherPosts: number }[] = [];
    for (let id = 0; id < this.lines.length; id++) {
      const posts = side.counts[id];
      const otherPosts = other.counts[id];
      if (posts < FEWEST_POSTS || posts / size < (least.ratio * otherPosts) / otherSize) continue;
      const z = zOfDifference(posts, size, otherPosts, otherSize);
      if (z > least.z) found.push({ z, line: this.lines[id], posts, otherPosts });
    }
    found.sort((a, b) => b.z - a.z || (a.line < b.line ? -1 : 1));
    return found.map(({ line, posts, otherPosts }) => ({ ...termOf(line), posts, otherPosts }));
  }

  /** How many of the posts hold each term. */
  countsIn(posts: readonly SampledPost[]): Int32Array {
    const counts = new Int32Array(this.lines.length);
    for (const post of posts) for (const id of this.ids.get(post.key) as number[]) counts[id]++;
    return counts;
  }
}
