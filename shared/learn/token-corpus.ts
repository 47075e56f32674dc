import { withCapacity } from "../tables/grow.ts";
import { Interner } from "../tables/interner.ts";
import type { Tokens } from "../text/tokens.ts";
import { Random } from "./random.ts";

export const END_OF_TEXT = -1;

/** Texts as word numbers, the commonest word being 0, with END_OF_TEXT after each. */
export interface NumberedCorpus {
  readonly words: readonly string[];
  readonly counts: readonly number[];
  readonly stream: Int32Array;
}

/** Collects tokenized texts at four bytes a token. */
export class TokenCorpus {
  private readonly interner = new Interner();
  private stream = new Int32Array(1024);
  private length = 0;

  /** The tokens so far, and one for the end of each text. */
  get size(): number {
    return this.length;
  }

  add({ count, hashes, forms, offsets }: Tokens): void {
    this.stream = withCapacity(this.stream, this.length + count + 1);
    for (let index = 0; index < count; index++) {
      this.stream[this.length++] = this.interner.intern(hashes[index], forms, offsets[index], offsets[index + 1]);
    }
    this.stream[this.length++] = END_OF_TEXT;
  }

  /** The texts without the words that were seen fewer than `minCount` times, or that are not among the `mostWords` commonest. */
  numbered(minCount: number, mostWords = Infinity): NumberedCorpus {
    const stream = this.stream.subarray(0, this.length);
    const counts = new Int32Array(this.interner.size);
    for (const id of stream) if (id !== END_OF_TEXT) counts[id]++;
    const kept = [...counts.keys()]
      .filter((id) => counts[id] >= minCount)
      .sort((a, b) => counts[b] - counts[a])
      .slice(0, mostWords);
    const ranks = new Int32Array(counts.length).fill(-1);
    for (const [rank, id] of kept.entries()) ranks[id] = rank;
    const renumbered = new Int32Array(stream.length);
    let length = 0;
    for (const id of stream) {
      if (id === END_OF_TEXT) renumbered[length++] = END_OF_TEXT;
      else if (ranks[id] >= 0) renumbered[length++] = ranks[id];
    }
    return {
      words: kept.map((id) => this.interner.text(id)),
      counts: kept.map((id) => counts[id]),
      stream: renumbered.subarray(0, length),
    };
  }
}

/** The same texts in a random order. Otherwise the vectors of a sorted corpus would suit its last part best. */
export function shuffled({ stream, ...vocabulary }: NumberedCorpus, seed: number): NumberedCorpus {
  const starts = new Int32Array(stream.reduce((texts, word) => texts + Number(word === END_OF_TEXT), 0));
  for (let text = 1; text < starts.length; text++) starts[text] = stream.indexOf(END_OF_TEXT, starts[text - 1]) + 1;
  new Random(seed).shuffle(starts);
  const reordered = new Int32Array(stream.length);
  let length = 0;
  for (const start of starts) {
    const text = stream.subarray(start, stream.indexOf(END_OF_TEXT, start) + 1);
    reordered.set(text, length);
    length += text.length;
  }
  return { ...vocabulary, stream: reordered };
}
