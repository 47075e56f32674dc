// What tokens are to a language and a vocabulary. Many texts are read at once, so that their cache misses overlap.
import { splitHashtags } from "./hashtags.as";
import {
  BIGRAM_KEYS,
  CONTEXTS,
  CONTRAST,
  COVERAGES,
  FLAGS,
  HASHES,
  IDS,
  KINDS,
  NEGATOR,
  OWN_ENDS,
  PLACES,
  TEXT_STARTS,
  UNKNOWNS,
  WORD,
} from "./layout";
import { markContexts } from "./negation.as";
import { locate, times, valueAt } from "./tables.as";
import { weighTokens } from "./token-weights.as";

export function startOf(text: i32): i32 {
  return load<i32>(text << 2, TEXT_STARTS);
}

/** Ends a text whose own tokens end at `ownEnd`. With a filter, its hashtags' words are appended. Returns its end. */
export function endText(text: i32, ownEnd: i32, vocabulary: usize, filter: usize, splitsKnown: bool): i32 {
  const end = filter === 0 ? ownEnd : splitHashtags(startOf(text), ownEnd, vocabulary, filter, splitsKnown);
  store<i32>(text << 2, ownEnd, OWN_ENDS);
  store<i32>(text << 2, end, TEXT_STARTS + 4);
  return end;
}

/**
 * Gives the tokens of the texts from `firstText` to `endText` their ids, their contexts and the flags that `roles` has by id.
 * With `factors`, as a linear model has, they get weights and bigram keys too. Returns the length of UNKNOWNS.
 */
export function analyse(
  vocabulary: usize,
  roles: usize,
  negation: i32,
  factors: usize,
  firstText: i32,
  endText: i32,
): i32 {
  const first = startOf(firstText);
  const end = startOf(endText);
  locate(vocabulary, HASHES + 4 * first, end - first, 8);
  let unknowns = 0;
  for (let index = first; index < end; index++) {
    const id = valueAt(load<i32>((index - first) << 2, PLACES), load<i32>(index << 2, HASHES));
    store<i32>(index << 2, id, IDS);
    store<u8>(index, load<u8>(index, FLAGS) | load<u8>(roles + id), FLAGS);
    store<u8>(index, 0, CONTEXTS);
    store<i32>(unknowns << 2, index, UNKNOWNS);
    unknowns += i32(id === 0);
  }
  for (let text = firstText; text < endText; text++) analyseText(text, negation, factors);
  if (factors !== 0) keyBigrams(first, end);
  return unknowns;
}

function analyseText(text: i32, negation: i32, factors: usize): void {
  const first = startOf(text);
  const end = startOf(text + 1);
  let anyFlags = i8x16.splat(0);
  let words = 0;
  let known = 0;
  for (let index = first; index < end; index += 16) {
    const isInside = i8x16.lt_s(
      i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
      i8x16.splat(i8(min(end - index, 16))),
    );
    const flags = v128.and(v128.load(index, FLAGS), isInside);
    const areWords = i8x16.bitmask(v128.and(i8x16.eq(v128.load(index, KINDS), i8x16.splat(i8(WORD))), isInside));
    anyFlags = v128.or(anyFlags, flags);
    words += popcnt(areWords);
    // KNOWN is the high bit.
    known += popcnt(areWords & i8x16.bitmask(flags));
  }
  store<f64>(text << 3, f64(known + i32(words === 0)) / f64(max(words, 1)), COVERAGES);
  if (hasFlag(anyFlags, NEGATOR)) markContexts(first, end, negation);
  if (factors !== 0) weighTokens(factors, first, load<i32>(text << 2, OWN_ENDS), end, hasFlag(anyFlags, CONTRAST));
}

function hasFlag(flags: v128, flag: i32): bool {
  return v128.any_true(v128.and(flags, i8x16.splat(i8(flag))));
}

/** Gives each token the key of the bigram that it ends, which tells `word` from `word_NEG`. A text's first has none. */
export function keyBigrams(first: i32, end: i32): void {
  let before = i32x4.splat(0);
  for (let index = first; index < end; index += 4) {
    const contexts = i32x4.extend_low_i16x8_u(v128.load8x8_u(index, CONTEXTS));
    const marks = v128.and(i32x4.ne(contexts, i32x4.splat(0)), i32x4.splat(0x5bd1e995));
    const terms = v128.xor(v128.load(index << 2, HASHES), marks);
    const mixed = times(i32x4.add(times(v128.shuffle<i32>(before, terms, 3, 4, 5, 6), 0x9e3779b1), terms), 0x85ebca6b);
    v128.store(index << 2, v128.xor(mixed, i32x4.shr_u(mixed, 15)), BIGRAM_KEYS);
    before = terms;
  }
}
