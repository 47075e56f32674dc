import { combine, hashText } from "../tables/hash.ts";
import { ACRONYMS } from "../text/acronyms.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { NEGATOR } from "../text/tokens.ts";
import type { TextGroup } from "./feature-group.ts";
import { emoticons } from "./token-counts.ts";

const REWRITTEN = hashText("rewritten ngram");

/**
 * Unigrams and bigrams after the preprocessing of Han and Kavuluru §4: an emoticon becomes its polarity, a negator
 * NOT, and an acronym its words. The tokenizer has replaced links and mentions and shortened elongations already.
 */
export function rewrittenNgrams(value: number): TextGroup {
  const emoticon = emoticons();
  const not = [hashTerm("not")];
  const expansions = new Map([...ACRONYMS].map(([short, words]) => [hashTerm(short), words.split(" ").map(hashTerm)]));
  return {
    name: "ngrams",
    scope: "text",
    emit(tokens, sink) {
      const { ownCount, hashes, flags } = tokens;
      for (let index = 0, previous = 0; index < ownCount; index++) {
        const terms = flags[index] & NEGATOR ? not : expansions.get(hashes[index]);
        sink.focus(index, index, 1);
        for (const term of terms ?? [emoticon(tokens, index) || hashes[index]]) {
          const unigram = combine(REWRITTEN, term);
          sink.add(unigram, value);
          if (previous !== 0) sink.add(combine(previous, term), value);
          previous = unigram;
        }
      }
    },
  };
}
