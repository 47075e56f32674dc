import { NEWLINE } from "../kernels/ascii.ts";
import { withCapacity } from "../tables/grow.ts";
import { hashBytes } from "../tables/hash.ts";
import { Interner } from "../tables/interner.ts";
import { AFFIRMATIVE, EMOJI, EMOTICON, HASHTAG, NEGATOR, STOP_WORD, type Tokens, WORD } from "../text/tokens.ts";

import { UNKNOWN } from "../text/vocabulary.ts";

/** For each term, four counts of the posts that hold it: positive, negative, and the same where it is negated. */
export interface WordCounts {
  /** A line each. One string crosses between threads far faster than thousands. */
  readonly terms: string;
  readonly counts: readonly number[];
}

const SLOTS = 4;
const COUNTED_KINDS = (1 << WORD) | (1 << HASHTAG) | (1 << EMOJI) | (1 << EMOTICON);
const LONGEST_TERM = 60;

/** Counts the terms of one chunk's positive and negative posts. */
export class WordCounter {
  private readonly terms = new Interner();
  /** Each count, and beside it the last post that raised it, so that a post counts once. */
  private cells = new Int32Array(2 ** 16);
  private posts = 0;
  /** By the model's id for a word: its number among the terms, plus one. That spares most comparing of bytes. */
  private readonly numbers: Int32Array;

  constructor(vocabularySize: number) {
    this.numbers = new Int32Array(vocabularySize);
  }

  /** `side` is 0 for a positive post and 1 for a negative one. */
  add(tokens: Tokens, text: number, side: number): void {
    const { kinds, flags, ids, contexts } = tokens;
    const end = tokens.ownEnds[text];
    const post = ++this.posts;
    this.cells = withCapacity(this.cells, 2 * SLOTS * (this.terms.size + end));
    const { cells, numbers } = this;
    for (let index = tokens.textStarts[text]; index < end; index++) {
      if (flags[index] & (STOP_WORD | NEGATOR) || !((COUNTED_KINDS >> kinds[index]) & 1)) continue;
      const id = (numbers[ids[index]] || this.numberOf(tokens, index)) - 1;
      if (id < 0) continue;
      const isNegated = contexts[index] !== AFFIRMATIVE && kinds[index] === WORD;
      const at = 2 * (SLOTS * id + side + (isNegated ? 2 : 0));
      cells[at] += +(cells[at + 1] !== post);
      cells[at + 1] = post;
    }
  }

  finish(): WordCounts {
    return stored(this.terms, this.cells, 2);
  }

  /** 0 for a term that is too long to show. */
  private numberOf({ ids, hashes, forms, offsets }: Tokens, index: number): number {
    if (offsets[index + 1] - offsets[index] > LONGEST_TERM) return 0;
    const number = this.terms.intern(hashes[index], forms, offsets[index], offsets[index + 1]) + 1;
    if (ids[index] !== UNKNOWN) this.numbers[ids[index]] = number;
    return number;
  }
}

/** The counts are every `stride`th cell. */
function stored({ size, offsets, bytes }: Interner, cells: Int32Array, stride: number): WordCounts {
  const lines = Buffer.alloc(offsets[size] + size, NEWLINE);
  for (let id = 0; id < size; id++) for (let at = offsets[id]; at < offsets[id + 1]; at++) lines[at + id] = bytes[at];
  const counts = new Array<number>(SLOTS * size);
  for (let at = 0; at < counts.length; at++) counts[at] = cells[stride * at];
  return { terms: lines.toString(), counts };
}

/** Past twice this many terms the rarest are forgotten, which cannot touch the common ones that a report shows. */
const KEPT_TERMS = 100_000;

/** Adds up word counts, in bounded memory. It works on bytes, to make no string for each term. */
export class WordTotals {
  private terms = new Interner();
  private counts = new Int32Array(0);

  add({ terms, counts }: WordCounts): void {
    const lines = Buffer.from(terms);
    for (let at = 0, start = 0, place = 0; at < lines.length; at++) {
      if (lines[at] !== NEWLINE) continue;
      this.addTerm(lines, start, at, counts, place);
      start = at + 1;
      place += SLOTS;
    }
    if (this.terms.size > 2 * KEPT_TERMS) this.forgetRarest();
  }

  get totals(): WordCounts {
    return stored(this.terms, this.counts, 1);
  }

  private addTerm(bytes: Uint8Array, start: number, end: number, counts: ArrayLike<number>, place: number): void {
    const to = SLOTS * this.terms.intern(hashBytes(bytes, start, end), bytes, start, end);
    this.counts = withCapacity(this.counts, to + SLOTS);
    for (let slot = 0; slot < SLOTS; slot++) this.counts[to + slot] += counts[place + slot];
  }

  private forgetRarest(): void {
    const { terms, counts } = this;
    const posts = new Int32Array(terms.size);
    for (let at = 0; at < SLOTS * terms.size; at++) posts[Math.floor(at / SLOTS)] += counts[at];
    const tooFew = posts.toSorted()[terms.size - KEPT_TERMS];
    this.terms = new Interner();
    this.counts = new Int32Array(counts.length);
    for (let id = 0; id < terms.size; id++) {
      if (posts[id] > tooFew) this.addTerm(terms.bytes, terms.offsets[id], terms.offsets[id + 1], counts, SLOTS * id);
    }
  }
}

export interface Driver {
  readonly term: string;
  readonly negated: boolean;
  /** How many posts of each label hold it. */
  readonly positive: number;
  readonly negative: number;
}

export type Drivers = Record<"positive" | "negative", Record<"words" | "hashtags", Driver[]>>;

const SHOWN = 10;
const FEWEST_POSTS = 2;
/** In enough posts even "is" leans to one side beyond doubt, but not by this much. */
const LEAST_RATIO = 2;

/** The terms that most set each side apart, by the z-score of their rates in the two sides' posts. */
export function driversOf(words: WordCounts, positivePosts: number, negativePosts: number): Drivers {
  const common: Driver[] = [];
  for (const [id, term] of words.terms.split("\n").entries()) {
    for (let at = SLOTS * id; at < SLOTS * (id + 1); at += 2) {
      const [positive, negative] = [words.counts[at], words.counts[at + 1]];
      if (Math.max(positive, negative) >= FEWEST_POSTS)
        common.push({ term, negated: at > SLOTS * id, positive, negative });
    }
  }
  const rated = common.map((driver) => {
    // A post more on each side keeps the rates defined where one side is empty.
    const pooled = (driver.positive + driver.negative) / (positivePosts + negativePosts + 2);
    const [pro, con] = [driver.positive / (positivePosts + 1), driver.negative / (negativePosts + 1)];
    const isMarked = Math.max(pro, con) >= LEAST_RATIO * Math.min(pro, con);
    return { driver, lean: isMarked ? (pro - con) / Math.sqrt(pooled * (1 - pooled)) : 0 };
  });
  const side = (sign: number): Drivers["positive"] => {
    const ranked = rated
      .filter(({ lean }) => sign * lean > 0)
      .sort((a, b) => sign * (b.lean - a.lean) || (a.driver.term < b.driver.term ? -1 : 1))
      .map(({ driver }) => driver);
    const top = (areHashtags: boolean): Driver[] =>
      ranked.filter(({ term }) => term.startsWith("#") === areHashtags).slice(0, SHOWN);
    return { words: top(false), hashtags: top(true) };
  };
  return { positive: side(1), negative: side(-1) };
}
