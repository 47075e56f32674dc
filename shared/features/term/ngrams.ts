import { stemmer } from "stemmer";
import { combine, hashBytes, hashText } from "../../tables/hash.ts";
import { characterBounds } from "../characters.ts";
import type { ParsedTokens } from "../parsed-tokens.ts";
import { termKey } from "../term-keys.ts";
import { focusOn, type SpanFeatures } from "./sides.ts";

const [STEM, WHOLE, LEADING, ENDING, PREFIX, SUFFIX] = ["stem", "whole", "leading", "ending", "prefix", "suffix"].map(
  hashText,
);

const MOST_STEMS = 100_000;

/** Gives the key of a token's stem. Stems are cached by the token's hash, since stemming is the slowest step. */
function stemKeys(): (tokens: ParsedTokens, index: number) => number {
  const stems = new Map<number, number>();
  return (tokens, index) => {
    if (stems.size > MOST_STEMS) stems.clear();
    const hash = tokens.hashes[index];
    if (!stems.has(hash)) stems.set(hash, hashText(stemmer(tokens.form(index).slice(0, 40))));
    return combine(STEM, termKey(stems.get(hash) as number, tokens.contexts[index]));
  };
}

/**
 * Porter stems and their bigrams, the whole span, and its leading and ending unigram and bigram.
 * In a context, the words on the two sides of the target are not neighbours, and form a bigram only with `joinsSides`.
 */
export function stemNgrams({ joinsSides = false } = {}): SpanFeatures {
  const stemKey = stemKeys();
  return (tokens, span, sink) => {
    const keys = span.map((index) => stemKey(tokens, index));
    // The place in the span of the first token after the target, or -1.
    const gap = joinsSides ? -1 : span.findIndex((index) => tokens.ownerOf(index) > tokens.target[1]);
    for (const [at, index] of span.entries()) {
      sink.focus(index, index, 1);
      sink.add(keys[at], 1);
      if (at > 0 && at !== gap) sink.add(combine(keys[at - 1], keys[at]), 1);
    }
    focusOn(tokens, span, sink);
    for (const [place, run] of [
      [WHOLE, keys],
      [LEADING, keys.slice(0, 1)],
      [LEADING, keys.slice(0, gap === 1 ? 1 : 2)],
      [ENDING, keys.slice(-1)],
      [ENDING, keys.slice(gap === keys.length - 1 ? -1 : -2)],
    ] as const) {
      sink.add(
        run.reduce((hash, key) => combine(hash, key), place),
        1,
      );
    }
  };
}

/** Each word's first and last two and three characters. */
export function affixes({ inBytes = false } = {}): SpanFeatures {
  return (tokens, span, sink) => {
    for (const index of span) {
      const bounds = characterBounds(tokens, index, inBytes);
      const size = bounds.length - 1;
      sink.focus(index, index, 1);
      for (let length = 2; length <= 3 && length <= size; length++) {
        sink.add(combine(PREFIX, hashBytes(tokens.forms, bounds[0], bounds[length])), 1);
        sink.add(combine(SUFFIX, hashBytes(tokens.forms, bounds[size - length], bounds[size])), 1);
      }
    }
  };
}
