import { withCapacity } from "../tables/grow.ts";
import { combine } from "../tables/hash.ts";
import type { Tokens } from "../text/tokens.ts";

/** Between the two terms of a pair, as in NRC's files. */
export const PAIR_SEPARATOR = "---";

/** A pair's terms are at most this many tokens apart. No tweet is cut short by it, and a long text stays linear. */
const REACH = 40;

export const phraseKey = (first: number, second?: number): number =>
  second === undefined ? first : combine(first, second);

/** The unigrams and bigrams of a text, from which non-contiguous pairs are made (Kiritchenko et al. §4.2.1). */
export class Phrases {
  count = 0;
  /** Each one's first and last token, and its key. */
  firsts = new Int32Array(128);
  lasts = new Int32Array(128);
  keys = new Int32Array(128);

  /** Lists the phrases whose tokens are all eligible. */
  list({ ownCount, hashes }: Tokens, isEligible: (index: number) => boolean): this {
    this.firsts = withCapacity(this.firsts, 2 * ownCount);
    this.lasts = withCapacity(this.lasts, 2 * ownCount);
    this.keys = withCapacity(this.keys, 2 * ownCount);
    this.count = 0;
    for (let index = 0, canExtend = false; index < ownCount; index++) {
      const eligible = isEligible(index);
      if (eligible && canExtend) this.push(index - 1, index, phraseKey(hashes[index - 1], hashes[index]));
      if (eligible) this.push(index, index, phraseKey(hashes[index]));
      canExtend = eligible;
    }
    return this;
  }

  keep(isWanted: (key: number) => boolean): this {
    const { count, firsts, lasts, keys } = this;
    this.count = 0;
    for (let phrase = 0; phrase < count; phrase++)
      if (isWanted(keys[phrase])) this.push(firsts[phrase], lasts[phrase], keys[phrase]);
    return this;
  }

  /** Visits each phrase with each later one that has a token between them. */
  visitPairs(visit: (earlier: number, later: number) => void): void {
    const { count, firsts, lasts } = this;
    for (let earlier = 0; earlier < count; earlier++) {
      for (let later = earlier + 1; later < count && firsts[later] <= lasts[earlier] + REACH; later++) {
        if (firsts[later] > lasts[earlier] + 1) visit(earlier, later);
      }
    }
  }

  private push(first: number, last: number, key: number): void {
    this.firsts[this.count] = first;
    this.lasts[this.count] = last;
    this.keys[this.count++] = key;
  }
}
