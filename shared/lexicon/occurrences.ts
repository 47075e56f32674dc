import { withCapacity } from "../tables/grow.ts";
import { combine } from "../tables/hash.ts";
import { Interner } from "../tables/interner.ts";
import { CONTEXT_COUNT } from "../text/tokens.ts";
import { type Counts, NO_TERM, termOf } from "./counts.ts";

/** Fixed, because stored counts are split this way. */
export const PARTITIONS = 32;

/** A term's first word picks its partition, so that all its counts, in any context and from any shard, meet in one. */
const partitionOf = (hash: number): number => combine(0, hash) & (PARTITIONS - 1);

/**
 * The terms seen so far, by partition. Bigrams and pairs are only listed, to be counted one partition at a time:
 * the table of one fits in the cache, and that of all does not.
 */
export class Occurrences {
  readonly words = new Interner();
  /** A negative and a positive count for each term. */
  private unigrams = new Int32Array(1024);
  /** A first term, and then the second times two plus the class. */
  private readonly lists = Array.from({ length: PARTITIONS }, () => new Int32Array(1024));
  private readonly lengths = new Int32Array(PARTITIONS);

  addOne(term: number, isPositive: number): void {
    if (2 * term >= this.unigrams.length) this.makeRoomForWords();
    this.unigrams[2 * term + isPositive]++;
  }

  /** `hash` is the first word's. */
  addTwo(hash: number, first: number, second: number, isPositive: number): void {
    const partition = partitionOf(hash);
    const at = this.lengths[partition];
    if (at === this.lists[partition].length) this.lists[partition] = withCapacity(this.lists[partition], at + 2);
    const list = this.lists[partition];
    list[at] = first;
    list[at + 1] = 2 * second + isPositive;
    this.lengths[partition] = at + 2;
  }

  /** `counts` must share these words. */
  countInto(counts: Counts, partition: number): void {
    this.makeRoomForWords();
    this.countUnigrams(counts, partition);
    const [list, length] = [this.lists[partition], this.lengths[partition]];
    for (let at = 0; at < length; at += 2) counts.add(list[at], list[at + 1] >> 1, list[at + 1] & 1, ~list[at + 1] & 1);
  }

  private countUnigrams(counts: Counts, partition: number): void {
    const { unigrams } = this;
    const { hashes, size } = this.words;
    for (let word = 0; word < size; word++) {
      if (partitionOf(hashes[word]) !== partition) continue;
      for (let term = termOf(word, 0); term < termOf(word, CONTEXT_COUNT); term++) {
        if (unigrams[2 * term] + unigrams[2 * term + 1] > 0)
          counts.add(term, NO_TERM, unigrams[2 * term + 1], unigrams[2 * term]);
      }
    }
  }

  private makeRoomForWords(): void {
    this.unigrams = withCapacity(this.unigrams, 2 * termOf(this.words.size, 0));
  }
}
