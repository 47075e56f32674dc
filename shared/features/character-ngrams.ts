import { hashByte, hashText } from "../tables/hash.ts";
import { isContinuation } from "./characters.ts";
import type { WordGroup } from "./feature-group.ts";
import { termKey } from "./term-keys.ts";

const CHARACTERS = hashText("characters");
const HASH = 0x23;
const EDGE = 0x20;

/** Character n-grams of a word with a space at each end. They let a model score words that it has never seen. */
export function characterNgrams(shortest: 3 | 4, longest: 4 | 5, value: number): WordGroup {
  return {
    name: "letters",
    scope: "word",
    emit({ forms, offsets, contexts }, index, sink) {
      const start = offsets[index];
      const end = offsets[index + 1];
      // Hashtags are skipped. The words that they are split into get n-grams of their own.
      if (forms[start] === HASH) return;
      const seed = termKey(CHARACTERS, contexts[index]);
      // The hashes of the runs that end with the current character, by their length, so that one pass finds all.
      let one = seed;
      let two = hashByte(seed, EDGE);
      let three = 0;
      let four = 0;
      let five = 0;
      for (let at = start, length = 2; at <= end; at++) {
        const byte = at < end ? forms[at] : EDGE;
        one = hashByte(one, byte);
        two = hashByte(two, byte);
        three = hashByte(three, byte);
        four = hashByte(four, byte);
        five = hashByte(five, byte);
        if (at + 1 < end && isContinuation(forms[at + 1])) continue;
        if (length >= 3 && shortest === 3) sink.add(three, value);
        if (length >= 4) sink.add(four, value);
        if (length >= 5 && longest === 5) sink.add(five, value);
        five = four;
        four = three;
        three = two;
        two = one;
        one = seed;
        length++;
      }
    },
  };
}
