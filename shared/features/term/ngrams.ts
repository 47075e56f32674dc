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
    const hash = tokens.hashes[index];
    let stem = stems.get(hash);
    if (stem === undefined) {
      if (stems.size > MOST_STEMS) stems.clear();
      stem = hashText(stemmer(tokens.form(index).slice(0, 40)));
      stems.set(hash, stem);
    }
    return combine(STEM, termKey(stem, tokens.contexts[index]));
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
    for (let at = 0; at < span.length; at++) {
      sink.focus(span[at], span[at], 1);
      sink.add(keys[at], 1);
      if (at > 0 && at !== gap) sink.add(combine(keys[at - 1], keys[at]), 1);
    }
    focusOn(tokens, span, sink);
    const { length } = keys;
    sink.add(runKey(WHOLE, keys, 0, length), 1);
    sink.add(runKey(LEADING, keys, 0, 1), 1);
    sink.add(runKey(LEADING, keys, 0, gap === 1 ? 1 : 2), 1);
    sink.add(runKey(ENDING, keys, length - 1, length), 1);
    sink.add(runKey(ENDING, keys, length - (gap === length - 1 ? 1 : 2), length), 1);
  };
}

/** The key of those from `start` to `end` that exist, at a place in the span. */
function runKey(place: number, keys: readonly number[], start: number, end: number): number {
  let key = place;
  for (let at = Math.max(start, 0); at < Math.min(end, keys.length); at++) key = combine(key, keys[at]);
  return key;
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
