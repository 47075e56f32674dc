import { withCapacity } from "../tables/grow.ts";
import { combine } from "../tables/hash.ts";
import { Interner } from "../tables/interner.ts";
import { CONTEXT_COUNT } from "../text/tokens.ts";
import { type Counts, NO_TERM, tablesFor, termOf } from "./counts.ts";

/** Fixed, because stored counts are split this way. */
export const PARTITIONS = 32;

/** A term's first word picks its partition, so that all its counts, in any context and from any shard, meet in one. */
const partitionOf = (hash: number): number => combine(0, hash) & (PARTITIONS - 1);

/** Held weakly, so that they cost no memory once the counting is over. */
const released: WeakRef<Occurrences>[] = [];

/**
 * The terms seen so far, by partition. Bigrams and pairs are only listed, to be counted one partition at a time:
 * the table of one fits in the cache, and that of all does not.
 */
export class Occurrences {
  readonly words = new Interner();
  readonly tables: number;
  /** Two counts for each term, of classes 0 and 1. Other classes' are listed, or memory would be words times classes. */
  private unigrams = new Int32Array(1024);
  /** One for each table and partition. An item is a first term, and then twice the second plus the table's column. */
  private readonly lists: Int32Array<ArrayBuffer>[];
  private readonly lengths: Int32Array;
  /** Each partition's words, among the first `wordsPlaced`. */
  private readonly wordsByPartition = Array.from({ length: PARTITIONS }, (): number[] => []);
  private wordsPlaced = 0;

  private constructor(tables: number) {
    this.tables = tables;
    this.lists = Array.from({ length: this.tables * PARTITIONS }, () => new Int32Array(1024));
    this.lengths = new Int32Array(this.lists.length);
  }

  /** Takes over the arrays of released ones if it can. Growing new ones for each shard keeps V8 collecting garbage. */
  static empty(classCount: number): Occurrences {
    const tables = tablesFor(classCount);
    const spare = released.pop()?.deref();
    return spare?.tables === tables ? spare : new Occurrences(tables);
  }

  /** Neither these nor their words may be used afterwards. */
  release(): void {
    this.unigrams.fill(0);
    this.lengths.fill(0);
    this.words.clear();
    for (const words of this.wordsByPartition) words.length = 0;
    this.wordsPlaced = 0;
    released.push(new WeakRef(this));
  }

  /** `hash` is the word's. */
  addOne(hash: number, term: number, classIndex: number): void {
    if (classIndex > 1) {
      this.addTwo(hash, term, NO_TERM, classIndex);
      return;
    }
    if (2 * term >= this.unigrams.length) this.makeRoomForWords();
    this.unigrams[2 * term + classIndex]++;
  }

  /** `hash` is the first word's. */
  addTwo(hash: number, first: number, second: number, classIndex: number): void {
    const which = (classIndex >> 1) * PARTITIONS + partitionOf(hash);
    const at = this.lengths[which];
    if (at === this.lists[which].length) this.lists[which] = withCapacity(this.lists[which], at + 2);
    const list = this.lists[which];
    list[at] = first;
    list[at + 1] = 2 * second + (classIndex & 1);
    this.lengths[which] = at + 2;
  }

  /** `counts` must share these words. */
  countInto(counts: Counts, partition: number, table = 0): void {
    if (table === 0) this.countUnigrams(counts, partition);
    const which = table * PARTITIONS + partition;
    const [list, length] = [this.lists[which], this.lengths[which]];
    for (let at = 0; at < length; at += 2) counts.add(list[at], list[at + 1] >> 1, ~list[at + 1] & 1, list[at + 1] & 1);
  }

  private countUnigrams(counts: Counts, partition: number): void {
    this.makeRoomForWords();
    const { unigrams, wordsByPartition } = this;
    const { hashes, size } = this.words;
    for (let word = this.wordsPlaced; word < size; word++) wordsByPartition[partitionOf(hashes[word])].push(word);
    this.wordsPlaced = size;
    for (const word of wordsByPartition[partition]) {
      for (let term = termOf(word, 0); term < termOf(word, CONTEXT_COUNT); term++) {
        if (unigrams[2 * term] + unigrams[2 * term + 1] > 0)
          counts.add(term, NO_TERM, unigrams[2 * term], unigrams[2 * term + 1]);
      }
    }
  }

  private makeRoomForWords(): void {
    this.unigrams = withCapacity(this.unigrams, 2 * termOf(this.words.size, 0));
  }
}
