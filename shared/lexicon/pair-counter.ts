import { withCapacity } from "../tables/grow.ts";
import type { TermTable } from "../text/term-table.ts";
import { LINK, MENTION, PUNCTUATION, STOP_WORD, type Tokens } from "../text/tokens.ts";
import { IN_PAIR, termOf } from "./counts.ts";
import type { Occurrences } from "./occurrences.ts";
import { Phrases } from "./phrases.ts";
import { SeenTerms } from "./seen-terms.ts";

/** Counts non-contiguous pairs once a post, leaving out punctuation, mentions, links, function words and seeds. */
export class PairCounter {
  private readonly occurrences: Occurrences;
  private readonly seeds?: TermTable;
  private readonly phrases = new Phrases();
  private readonly seen = new SeenTerms();
  private terms = new Int32Array(128);
  private spelling = new Uint8Array(128);

  constructor(occurrences: Occurrences, seeds?: TermTable) {
    this.occurrences = occurrences;
    this.seeds = seeds;
  }

  add(tokens: Tokens, classIndex: number): void {
    const { kinds, flags, hashes } = tokens;
    const phrases = this.phrases.list(tokens, (index) => {
      const isContent = kinds[index] !== PUNCTUATION && kinds[index] !== MENTION && kinds[index] !== LINK;
      return isContent && !(flags[index] & STOP_WORD) && !this.seeds?.get(hashes[index]);
    });
    this.terms = withCapacity(this.terms, phrases.count);
    const { terms, occurrences, seen } = this;
    for (let phrase = 0; phrase < phrases.count; phrase++) terms[phrase] = termOf(this.intern(tokens, phrase), IN_PAIR);
    seen.nextPost();
    phrases.visitPairs((earlier, later) => {
      if (seen.add(terms[earlier], terms[later]))
        occurrences.addTwo(phrases.keys[earlier], terms[earlier], terms[later], classIndex);
    });
  }

  /** A bigram is numbered as one word with a blank in it. */
  private intern({ forms, offsets }: Tokens, phrase: number): number {
    const { firsts, lasts, keys } = this.phrases;
    const start = offsets[firsts[phrase]];
    const end = offsets[lasts[phrase] + 1];
    this.spelling = withCapacity(this.spelling, end - start + 1);
    let length = 0;
    for (let at = start; at < end; at++) {
      if (at > start && at === offsets[lasts[phrase]]) this.spelling[length++] = 0x20;
      this.spelling[length++] = forms[at];
    }
    return this.occurrences.words.intern(keys[phrase], this.spelling, 0, length);
  }
}
