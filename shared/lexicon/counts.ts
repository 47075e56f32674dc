import { combine } from "../tables/hash.ts";
import { Interner } from "../tables/interner.ts";
import { AFFIRMATIVE } from "../text/tokens.ts";

// A term is a word's number and its context in one integer. A unigram is a bigram with NO_TERM second.
export const NO_TERM = -1;
/** In place of a context, on both terms of a non-contiguous pair. */
export const IN_PAIR = 3;
export const termOf = (word: number, context: number): number => (word << 2) | context;
export const wordOf = (term: number): number => term >> 2;
export const contextOf = (term: number): number => term & 3;
/** The same word as if it were not negated. NO_TERM and a pair's terms stay as they are. */
export const withoutContext = (term: number): number =>
  contextOf(term) === IN_PAIR ? term : termOf(wordOf(term), AFFIRMATIVE);

/**
 * A table of counts has room for two classes, so classes 0 and 1 share the first table, 2 and 3 the second, and so on.
 * The even class takes the place of the positive count. Sentiment is one table, with positive as class 0.
 */
export const tablesFor = (classCount: number): number => Math.ceil(classCount / 2);

/** An entry is two terms, a positive count and a negative count. One with no count is free. */
export const ENTRY = 4;
const BATCH = 256 * ENTRY;

/** How many positive and negative posts have each unigram, bigram and pair. Counts merge in any order. */
export class Counts {
  readonly words: Interner;
  private entries: Int32Array;
  /** How many entries are in use. */
  size = 0;
  /** Kept only so that the reads are not optimised away. */
  touched = 0;

  constructor(words = new Interner(), expectedSize = 1024) {
    this.words = words;
    this.entries = new Int32Array(ENTRY * 2 ** Math.ceil(Math.log2(expectedSize * 1.5 + 2)));
  }

  /** For a new entry, at least one of the counts must be above zero. */
  add(first: number, second: number, positive: number, negative: number): void {
    const { entries } = this;
    const at = this.slotOf(first, second);
    if ((entries[at + 2] | entries[at + 3]) !== 0) {
      entries[at + 2] += positive;
      entries[at + 3] += negative;
      return;
    }
    entries[at] = first;
    entries[at + 1] = second;
    entries[at + 2] = positive;
    entries[at + 3] = negative;
    if (++this.size * 6 > entries.length) this.grow();
  }

  /** Adds entries laid out as the table's are. Touching a batch's slots first lets their cache misses overlap. */
  addAll(added: Int32Array): void {
    for (let start = 0; start < added.length; start += BATCH) {
      const end = Math.min(added.length, start + BATCH);
      const { entries } = this;
      const mask = entries.length - ENTRY;
      let touched = 0;
      for (let at = start; at < end; at += ENTRY) touched |= entries[combine(added[at], added[at + 1]) & mask];
      this.touched = touched;
      for (let at = start; at < end; at += ENTRY) this.add(added[at], added[at + 1], added[at + 2], added[at + 3]);
    }
  }

  /** The positive count for column 0, and the negative one for column 1. */
  get(first: number, second: number, column: number): number {
    return this.entries[this.slotOf(first, second) + 2 + column];
  }

  /**
   * Subtracts counts that were added earlier and that share these words. The result is a new table, because emptying
   * a slot would break the probing for the entries after it.
   */
  without(part: Counts): Counts {
    const rest = new Counts(this.words, this.size);
    const entries = this.list();
    for (let at = 0; at < entries.length; at += ENTRY) {
      const slot = part.slotOf(entries[at], entries[at + 1]);
      const positive = entries[at + 2] - part.entries[slot + 2];
      const negative = entries[at + 3] - part.entries[slot + 3];
      if ((positive | negative) !== 0) rest.add(entries[at], entries[at + 1], positive, negative);
    }
    return rest;
  }

  /** A copy of the entries that are in use, end to end. It is made in `listed`, which needs room for one more. */
  list(listed: Int32Array = new Int32Array(ENTRY * (this.size + 1))): Int32Array {
    // Most partitions of a small file, or of one among many classes, are empty.
    if (this.size === 0) return new Int32Array(0);
    const { entries } = this;
    // Every slot is copied, and the next one overwrites it if it is free. An `if` here would often be mispredicted.
    for (let from = 0, to = 0; from < entries.length; from += ENTRY) {
      listed[to] = entries[from];
      listed[to + 1] = entries[from + 1];
      listed[to + 2] = entries[from + 2];
      listed[to + 3] = entries[from + 3];
      to += ENTRY * +((entries[from + 2] | entries[from + 3]) !== 0);
    }
    return listed.subarray(0, ENTRY * this.size);
  }

  clear(): void {
    if (this.size > 0) this.entries.fill(0);
    this.size = 0;
  }

  /** Where the entry is, or the free slot where it would go. */
  private slotOf(first: number, second: number): number {
    const { entries } = this;
    const mask = entries.length - ENTRY;
    let at = combine(first, second) & mask;
    while ((entries[at + 2] | entries[at + 3]) !== 0 && (entries[at] !== first || entries[at + 1] !== second))
      at = (at + ENTRY) & mask;
    return at;
  }

  private grow(): void {
    const larger = new Counts(this.words, this.size * 1.5);
    larger.addAll(this.list());
    this.entries = larger.entries;
  }
}
