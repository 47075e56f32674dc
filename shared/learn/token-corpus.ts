import { withCapacity } from "../tables/grow.ts";
import { Interner } from "../tables/interner.ts";
import type { Tokens } from "../text/tokens.ts";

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

  add({ count, hashes, forms, offsets }: Tokens): void {
    this.stream = withCapacity(this.stream, this.length + count + 1);
    for (let index = 0; index < count; index++) {
      this.stream[this.length++] = this.interner.intern(hashes[index], forms, offsets[index], offsets[index + 1]);
    }
    this.stream[this.length++] = END_OF_TEXT;
  }

  /** The texts without the words that were seen fewer than `minCount` times. */
  numbered(minCount: number): NumberedCorpus {
    const stream = this.stream.subarray(0, this.length);
    const counts = new Int32Array(this.interner.size);
    for (const id of stream) if (id !== END_OF_TEXT) counts[id]++;
    const kept = [...counts.keys()].filter((id) => counts[id] >= minCount).sort((a, b) => counts[b] - counts[a]);
    const ranks = new Int32Array(counts.length);
    for (const [rank, id] of kept.entries()) ranks[id] = rank;
    const renumbered = new Int32Array(stream.length);
    let length = 0;
    for (const id of stream) {
      if (id === END_OF_TEXT) renumbered[length++] = END_OF_TEXT;
      else if (counts[id] >= minCount) renumbered[length++] = ranks[id];
    }
    return {
      words: kept.map((id) => this.interner.text(id)),
      counts: kept.map((id) => counts[id]),
      stream: renumbered.subarray(0, length),
    };
  }
}
