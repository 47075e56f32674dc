// Splits #worstserviceever into its likeliest words. By Zipf's law, a word costs the logarithm of its rank.
import {
  ENDS_CLAUSE,
  FILTER_BITS,
  FORMS,
  HASHES,
  HASHTAG,
  KINDS,
  LONGEST_TAG,
  LONGEST_TAG_WORD,
  OFFSETS,
  RECENT_TAG_BYTES,
  RECENT_TAGS,
  SPLITS,
  TAG_SPANS,
  TAG_WORDS,
} from "./layout";
import { replaceKeys, valueByKey } from "./tables.as";
import { continueAt, count, finish, hashBlock, writeAgain } from "./token-writer.as";

/** Rarer entries of a vocabulary include so many fragments that any string would split into them. */
const RAREST_RANK = 25_000;
/** Words that cost more than this for each letter are a chance fit, as with an acronym. */
const MOST_COST_PER_LETTER: f32 = 3.6;
const SLACK = 5;
const WORD_COST = 3;
const NO_SPLIT = -1;

// For the best split of the tag up to each letter: its cost, and where its last word starts.
const COSTS = SPLITS;
const LAST_WORDS = SPLITS + 4;

/** Sets the filter's bit for each word of the vocabulary that a hashtag may be split into. */
export function fillFilter(filter: usize, vocabulary: usize): void {
  const cells = load<i32>(vocabulary, 8);
  for (let row = cells; row <= cells + 8 * load<i32>(vocabulary, 12); row += 8) {
    const hash = load<i32>(row);
    const bit = i32(load<i32>(row, 4) <= RAREST_RANK) << (hash & 7);
    store<u8>(byteOf(filter, hash), load<u8>(byteOf(filter, hash)) | bit);
  }
}

function byteOf(filter: usize, hash: i32): usize {
  return filter + ((hash & (FILTER_BITS - 1)) >> 3);
}

/** Appends the words of the hashtags among the given tokens, and returns where the tokens then end. */
export function splitHashtags(first: i32, end: i32, vocabulary: usize, filter: usize, splitsKnown: bool): i32 {
  continueAt(end);
  for (let from = first; from < end; from += 16) {
    let found = i8x16.bitmask(i8x16.eq(v128.load(from, KINDS), i8x16.splat(i8(HASHTAG))));
    for (found &= (1 << min(end - from, 16)) - 1; found !== 0; found &= found - 1) {
      const index = from + ctz(found);
      if (splitsKnown || valueByKey(vocabulary, load<i32>(index << 2, HASHES)) === 0)
        appendWords(index, vocabulary, filter);
    }
  }
  return count;
}

/** The words follow a "#" that keeps negation from running into them. Each has its hashtag's index as its start. */
function appendWords(index: i32, vocabulary: usize, filter: usize): void {
  const start = load<i32>(index << 2, OFFSETS) + 1;
  const length = load<i32>(index << 2, OFFSETS + 4) - start;
  let ends: u64 =
    length > LONGEST_TAG ? 0 : recentSplit(load<i32>(index << 2, HASHES), start, length, vocabulary, filter);
  if (ends === 0) return;
  writeAgain(start - 1, start);
  finish(index, index, HASHTAG, ENDS_CLAUSE);
  for (let from = start; ends !== 0; ends &= ends - 1) {
    const end = start + i32(ctz(ends));
    writeAgain(from, end);
    finish(index, index, HASHTAG, 0);
    from = end;
  }
}

/** A tag is known by its hash and its first eight bytes. The hash alone would confuse two tags in a large corpus. */
function recentSplit(hash: i32, start: i32, length: i32, vocabulary: usize, filter: usize): u64 {
  const entry = filter + FILTER_BITS / 8 + RECENT_TAG_BYTES * (hash & (RECENT_TAGS - 1));
  const opening = load<u64>(start, FORMS) << u64(8 * max(8 - length, 0));
  if (load<u64>(entry) !== opening || load<i32>(entry, 8) !== hash) {
    store<u64>(entry, opening);
    store<i32>(entry, hash, 8);
    store<u64>(entry, split(start, length, vocabulary, filter), 16);
  }
  return load<u64>(entry, 16);
}

/** A bit for the place at which each word ends. None if the tag cannot be split. */
function split(start: i32, length: i32, vocabulary: usize, filter: usize): u64 {
  // A beginning that already costs more than its letters may is given up.
  for (let end = 1; end <= length; end++) {
    store<i32>(end << 3, i32(MOST_COST_PER_LETTER * f32(end)) + SLACK, COSTS);
    store<i32>(end << 3, NO_SPLIT, LAST_WORDS);
  }
  const found = listWords(start, length, filter);
  replaceKeys(vocabulary, TAG_WORDS, found);
  for (let word = 0; word < found; word++) {
    const from: i32 = load<u8>(word << 1, TAG_SPANS);
    const end: i32 = load<u8>(word << 1, TAG_SPANS + 1);
    const rank = load<i32>(word << 2, TAG_WORDS);
    const cost = load<i32>(from << 3, COSTS) + WORD_COST + 32 - clz(rank);
    const isWord = i32(u32(rank - 1) < u32(RAREST_RANK)) & i32(load<i32>(from << 3, LAST_WORDS) !== NO_SPLIT);
    const isBetter = isWord & i32(cost < load<i32>(end << 3, COSTS));
    // Without a branch: what is no better goes to a spare place.
    const place = select<i32>(end, LONGEST_TAG + 1, isBetter) << 3;
    store<i32>(place, cost, COSTS);
    store<i32>(place, from, LAST_WORDS);
  }
  if (load<i32>(length << 3, LAST_WORDS) === NO_SPLIT) return 0;
  let ends: u64 = 0;
  for (let end = length; end > 0; end = load<i32>(end << 3, LAST_WORDS)) ends |= u64(1) << u64(end);
  return ends;
}

/** Writes the hash and the span of each run of a tag's letters that the filter has, and returns their number. */
function listWords(start: i32, length: i32, filter: usize): i32 {
  let found = 0;
  for (let from = 0; from < length; from++) {
    if (load<u8>(start + from, FORMS) >> 6 === 2) continue;
    // The steps of hashForm, for one length after another.
    let before = 0;
    let block = load<u64>(start + from, FORMS);
    let mask: u64 = 0;
    for (let end = from + 1, last = min(length, from + LONGEST_TAG_WORD); end <= last; end++) {
      mask = (mask << 8) | 0xff;
      if (end === from + 8) {
        before = hashBlock(before, block);
        block = load<u64>(start + end, FORMS);
        mask = 0;
      }
      const hash = hashBlock(before, block & mask);
      store<i32>(found << 2, hash, TAG_WORDS);
      store<u16>(found << 1, from | (end << 8), TAG_SPANS);
      found += (i32(load<u8>(byteOf(filter, hash))) >> (hash & 7)) & 1;
    }
  }
  return found;
}
