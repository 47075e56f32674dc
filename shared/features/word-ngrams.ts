import { combine, hashText } from "../tables/hash.ts";
import type { BigramGroup, TextGroup, WordGroup } from "./feature-group.ts";
import { termKey } from "./term-keys.ts";

const UNIGRAM = hashText("unigram");
const BIGRAM = hashText("bigram");

/** A feature for each word, and a different one when it is negated. */
export function unigrams(value: number): WordGroup {
  return {
    name: "word",
    scope: "word",
    emit: ({ hashes, contexts }, index, sink) =>
      sink.add(combine(UNIGRAM, termKey(hashes[index], contexts[index])), value),
  };
}

export function bigrams(value: number): BigramGroup {
  return { name: "bigram", scope: "bigram", emit: (key, sink) => sink.add(combine(BIGRAM, key), value) };
}

const NGRAM = hashText("ngram");
const GAP = hashText("*");

/** Runs of 1 to `longest` words, and each of three or more with one inner word left out. */
export function wordNgrams(longest: number, value: number): TextGroup {
  return {
    name: "words",
    scope: "text",
    emit({ ownCount, hashes, contexts }, sink) {
      for (let first = 0; first < ownCount; first++) {
        // The run so far, and the same with a gap at its second word and at its third.
        let whole = NGRAM;
        let earlyGap = NGRAM;
        let lateGap = NGRAM;
        for (let length = 1, last = first; length <= longest && last < ownCount; length++, last++) {
          const key = termKey(hashes[last], contexts[last]);
          whole = combine(whole, key);
          earlyGap = combine(earlyGap, length === 2 ? GAP : key);
          lateGap = combine(lateGap, length === 3 ? GAP : key);
          sink.focus(first, last, 1);
          sink.add(whole, value);
          if (length > 2) sink.add(earlyGap, value);
          if (length > 3) sink.add(lateGap, value);
        }
      }
    },
  };
}
