import { withCapacity } from "../tables/grow.ts";
import { combine } from "../tables/hash.ts";

/** A slot is a term's two parts and the number of the post that last used it, padded to a power of two. */
const SLOT = 4;

/** The terms of the post at hand. Earlier posts' slots count as free, so that starting a post clears nothing. */
export class SeenTerms {
  private slots = new Int32Array(512 * SLOT);
  /** For each word, the last post that had it, and the word that it first followed there. */
  private firsts = new Int32Array(1024);
  private post = 1;
  private size = 0;

  nextPost(): void {
    this.post++;
    this.size = 0;
  }

  /** Returns whether the word is new to this post. If so, the bigram that it ends is new too, and needs no slot. */
  addWord(previous: number, word: number): boolean {
    if (2 * word >= this.firsts.length) this.firsts = withCapacity(this.firsts, 2 * word + 2);
    const { firsts, post } = this;
    if (firsts[2 * word] === post) return false;
    firsts[2 * word] = post;
    firsts[2 * word + 1] = previous;
    return true;
  }

  /** The same for a bigram that ends in a word that is not new. */
  addBigram(previous: number, word: number): boolean {
    return this.firsts[2 * word + 1] !== previous && this.add(previous, word);
  }

  /** The same for any two parts. */
  add(first: number, second: number): boolean {
    const { slots, post } = this;
    const mask = slots.length - SLOT;
    let at = combine(first, second) & mask;
    for (; slots[at + 2] === post; at = (at + SLOT) & mask) {
      if (slots[at] === first && slots[at + 1] === second) return false;
    }
    slots[at] = first;
    slots[at + 1] = second;
    slots[at + 2] = post;
    if (++this.size * 2 * SLOT > slots.length) this.grow();
    return true;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.size = 0;
    for (let at = 0; at < old.length; at += SLOT) if (old[at + 2] === this.post) this.add(old[at], old[at + 1]);
  }
}
