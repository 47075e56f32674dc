import { NEWLINE } from "../kernels/ascii.ts";
import { withCapacity } from "../tables/grow.ts";
import { hashBytes } from "../tables/hash.ts";
import { Interner } from "../tables/interner.ts";
import { AFFIRMATIVE, EMOJI, EMOTICON, HASHTAG, NEGATOR, STOP_WORD, type Tokens, WORD } from "../text/tokens.ts";
import { UNKNOWN } from "../text/vocabulary.ts";

/**
 * How many posts of each class hold each term. Think of a table with a column for each class and two rows for each term,
 * affirmed and then negated, whose cells are numbered row by row.
 */
export interface WordCounts {
  /** A line each. One string crosses between threads far faster than thousands. */
  readonly terms: string;
  readonly classCount: number;
  /** Pairs of a cell's number and its count. Cells of zero are left out, and with many classes that is nearly all. */
  readonly counts: readonly number[];
}

export const cellsPerTerm = (classCount: number): number => 2 * classCount;

const COUNTED_KINDS = (1 << WORD) | (1 << HASHTAG) | (1 << EMOJI) | (1 << EMOTICON);
const LONGEST_TERM = 60;

/** Counts the terms of one chunk's posts, by class. */
export class WordCounter {
  private readonly terms = new Interner();
  /** Each cell's count, and beside it the last post that raised it, so that a post counts once. */
  private cells = new Int32Array(2 ** 16);
  private posts = 0;
  /** By the model's id for a word: its number among the terms, plus one. That spares most comparing of bytes. */
  private readonly numbers: Int32Array;
  private readonly classCount: number;

  constructor(vocabularySize: number, classCount: number) {
    this.classCount = classCount;
    this.numbers = new Int32Array(vocabularySize);
  }

  /** Counts text number `text` of the batch as a post of class `k`. */
  add(tokens: Tokens, text: number, k: number): void {
    const { kinds, flags, ids, contexts } = tokens;
    const end = tokens.ownEnds[text];
    const post = ++this.posts;
    const { classCount } = this;
    const width = cellsPerTerm(classCount);
    this.cells = withCapacity(this.cells, 2 * width * (this.terms.size + end));
    const { cells, numbers } = this;
    for (let index = tokens.textStarts[text]; index < end; index++) {
      if (flags[index] & (STOP_WORD | NEGATOR) || !((COUNTED_KINDS >> kinds[index]) & 1)) continue;
      const id = (numbers[ids[index]] || this.numberOf(tokens, index)) - 1;
      if (id < 0) continue;
      const isNegated = contexts[index] !== AFFIRMATIVE && kinds[index] === WORD;
      const at = 2 * (width * id + k + (isNegated ? classCount : 0));
      cells[at] += +(cells[at + 1] !== post);
      cells[at + 1] = post;
    }
  }

  finish(): WordCounts {
    return stored(this.terms, this.classCount, this.cells, 2);
  }

  /** The token's number among the terms, plus one; 0 if it is too long to show. */
  private numberOf({ ids, hashes, forms, offsets }: Tokens, index: number): number {
    if (offsets[index + 1] - offsets[index] > LONGEST_TERM) return 0;
    const number = this.terms.intern(hashes[index], forms, offsets[index], offsets[index + 1]) + 1;
    if (ids[index] !== UNKNOWN) this.numbers[ids[index]] = number;
    return number;
  }
}

/** The count of cell n is `cells[stride * n]`. */
function stored({ size, offsets, bytes }: Interner, classCount: number, cells: Int32Array, stride: number): WordCounts {
  const lines = Buffer.alloc(offsets[size] + size, NEWLINE);
  for (let id = 0; id < size; id++) for (let at = offsets[id]; at < offsets[id + 1]; at++) lines[at + id] = bytes[at];
  const counts: number[] = [];
  for (let cell = 0, end = cellsPerTerm(classCount) * size; cell < end; cell++) {
    if (cells[stride * cell] > 0) counts.push(cell, cells[stride * cell]);
  }
  return { terms: lines.toString(), classCount, counts };
}

/** Past twice this many terms the rarest are forgotten, which cannot touch the common ones that a report shows. */
const KEPT_TERMS = 100_000;

/** Adds up word counts, in bounded memory. It works on bytes, to make no string for each term. */
export class WordTotals {
  private terms = new Interner();
  private classCount = 0;
  private cells = new Int32Array(0);

  add({ terms, classCount, counts }: WordCounts): void {
    if (counts.length === 0) return;
    this.classCount = classCount;
    const width = cellsPerTerm(classCount);
    const ids = this.intern(Buffer.from(terms));
    this.cells = withCapacity(this.cells, width * this.terms.size);
    const { cells } = this;
    for (let at = 0; at < counts.length; at += 2) {
      const term = Math.floor(counts[at] / width);
      cells[counts[at] + width * (ids[term] - term)] += counts[at + 1];
    }
    if (this.terms.size > 2 * KEPT_TERMS) this.forgetRarest();
  }

  get totals(): WordCounts {
    return stored(this.terms, this.classCount, this.cells, 1);
  }

  /** The id here of the term on each line. */
  private intern(lines: Uint8Array): number[] {
    const ids: number[] = [];
    for (let at = 0, start = 0; at < lines.length; at++) {
      if (lines[at] !== NEWLINE) continue;
      ids.push(this.terms.intern(hashBytes(lines, start, at), lines, start, at));
      start = at + 1;
    }
    return ids;
  }

  /** The kept terms' counts move down in place, since with 64 classes a second table would take 100 MB or more. */
  private forgetRarest(): void {
    const { cells } = this;
    const { size, hashes, bytes, offsets } = this.terms;
    const width = cellsPerTerm(this.classCount);
    const posts = new Int32Array(size);
    for (let id = 0; id < size; id++) for (let at = width * id; at < width * (id + 1); at++) posts[id] += cells[at];
    const tooFew = posts.toSorted()[size - KEPT_TERMS];
    this.terms = new Interner();
    for (let id = 0; id < size; id++) {
      if (posts[id] <= tooFew) continue;
      const kept = this.terms.intern(hashes[id], bytes, offsets[id], offsets[id + 1]);
      cells.copyWithin(width * kept, width * id, width * (id + 1));
    }
    cells.fill(0, width * this.terms.size);
  }
}
