// Tells a text's language, with the tables that shared/languages/identifier.ts describes.
// An identifier here is six numbers: where its keys, evidence, English filter, priors and leans are, and their length.
import {
  ELONGATED,
  EMOTICON,
  ENDS,
  FLAGS,
  FORMS,
  HASHES,
  HASHTAG,
  IDS,
  INPUT,
  KINDS,
  LANGUAGE_SUMS,
  LETTER_KEYS,
  MOST_LETTER_KEYS,
  OFFSETS,
  PLACES,
  STARTS,
  UNKNOWNS,
  WORD,
  WORD_PLACES,
} from "./layout";
import { BLANK, DOLLAR, inRange, UNDERSCORE } from "./symbols.as";
import { replaceKeys, times } from "./tables.as";
import { hashBlock, hashForm } from "./token-writer.as";

// The words that are judged, and where their lists start. These arrays are free until the batch is analysed.
const INDEXES = UNKNOWNS;
const LISTS = WORD_PLACES;
/** The index and the weight of each word that is judged by its letters. */
const UNLISTED = IDS;

const UNDETERMINED = 0;
const ENGLISH = 1;

/** Sums are in this many parts of the stored numbers, so that a word's weight is a whole number. */
const WHOLE = 64;
// A capital often marks a name, which any language may hold, and the more so in a rare word.
const NAME = 48;
const RARE_NAME = 24;
/** A long text is English if it opens with this much of it. */
const OPENING_TOKENS = 100;
/** More would overflow a total, and say nothing new. */
const MOST_WORDS = 400;
/** These settle a text with next to no English. A word that is judged by its letters takes as long as four. */
const FEW_WORDS = 16;
/** Such a text is read this many words at a time, until a language leads every other by this many eighths. */
const WORDS_AT_A_STEP = 4;
const SAFE_LEAD = 56;

// The first bytes of combining accents in UTF-8. Latin letters come before them, and other scripts after.
const FIRST_ACCENTS: u8 = 0xcc;
const LAST_ACCENTS: u8 = 0xcd;

// They keep the kinds of key apart from each other, and from words' hashes.
const TRIGRAM = 1;
const CHARACTER = 2;
const BLOCK = 3;

/** The index of the language of the tokens from `first` to `end`. Hashtags count only where there are no words. */
export function identify(identifier: usize, first: i32, end: i32): i32 {
  const filter = load<i32>(identifier, 8);
  let words = 0;
  let english = 0;
  const last = min(end, first + OPENING_TOKENS);
  for (let index = first; index < last; index++) {
    const hash = load<i32>(index << 2, HASHES);
    const isWord = i32(kindOf(index) === WORD);
    words += isWord;
    english += isWord & i32(load<u8>(filter + (hash >>> 16)) === u8(hash));
  }
  // Two words in three, and no fewer than three unless that is all, settle most English posts without the large tables.
  if (english >= max(max(min(words, 3), 1), (2 * words + 2) / 3)) return ENGLISH;
  const kind = words > 0 || last < end ? WORD : HASHTAG;
  return likeliest(identifier, first, end, kind, 5 * english > words ? MOST_WORDS : FEW_WORDS);
}

function likeliest(identifier: usize, first: i32, end: i32, kind: i32, most: i32): i32 {
  const isHasty = most === FEW_WORDS;
  startFromPriors(identifier);
  let previous = 0;
  let taken = 0;
  let listed = 0;
  let unlisted = 0;
  for (let next = first; next < end && taken < most && listed + 4 * unlisted < most; ) {
    // Only what is judged is looked up, since each look-up misses the cache.
    let count = 0;
    for (const wanted = isHasty ? WORDS_AT_A_STEP : most; next < end && count < wanted; next++) {
      const hash = load<i32>(next << 2, HASHES);
      if (kindOf(next) !== kind || hash === previous || !isTelling(next, first, end)) continue;
      previous = hash;
      store<i32>(count << 2, next, INDEXES);
      store<i32>(count++ << 2, hash, LISTS);
    }
    taken += count;
    findLists(identifier, LISTS, count);
    for (let at = 0; at < 4 * count && listed + 4 * unlisted < most; at += 4) {
      const index = load<i32>(at, INDEXES);
      let list = load<i32>(at, LISTS);
      if (list === 0 && (load<u8>(index, FLAGS) & ELONGATED) !== 0) list = listOfShortened(identifier, index);
      // At the start of a text any word may have a capital.
      const isName = capitalsOf(index) >> i32(listed + unlisted === 0) !== 0;
      if (list === 0) {
        store<i32>(unlisted << 3, index, UNLISTED);
        store<i32>(unlisted << 3, isName ? RARE_NAME : WHOLE, UNLISTED + 4);
        unlisted += i32(!isCode(index));
      } else if (load<u8>(load<i32>(identifier, 4) + list) !== 0) {
        // A word such as "RT" has an empty list.
        addEvidence(identifier, list, isName ? NAME : WHOLE, WHOLE);
        listed++;
      }
    }
    const settled = isHasty && listed > 1 ? safeLeader(identifier) : UNDETERMINED;
    if (settled !== UNDETERMINED) return settled;
  }
  // Letters take longest, so they come last.
  for (let at = 0; at < unlisted << 3; at += 8) {
    addLetters(identifier, load<i32>(at, UNLISTED), load<i32>(at, UNLISTED + 4));
    const settled = isHasty && at + 8 < unlisted << 3 ? safeLeader(identifier) : UNDETERMINED;
    if (settled !== UNDETERMINED) return settled;
  }
  if (listed + unlisted === 0) return UNDETERMINED;
  // One word is thin evidence, so it leans once more, be it "no" or a misspelling.
  const language = leader(identifier, i32(listed + unlisted === 1));
  // Letters alone cannot tell English from a code or a name.
  return listed === 0 && language === ENGLISH ? UNDETERMINED : language;
}

function startFromPriors(identifier: usize): void {
  for (let at = 0; at < 4 * load<i32>(identifier, 20); at += 16)
    v128.store(at, times(v128.load(load<i32>(identifier, 12) + at), WHOLE), LANGUAGE_SUMS);
}

/** A language that is so far ahead that the rest of the text need not be read. Not English, since many a post opens with some. */
function safeLeader(identifier: usize): i32 {
  const language = leader(identifier, 0);
  const bar = i32x4.splat(load<i32>(language << 2, LANGUAGE_SUMS) - SAFE_LEAD * WHOLE);
  let near = i32x4.splat(0);
  for (let at = 0; at < 4 * load<i32>(identifier, 20); at += 16)
    near = i32x4.sub(near, i32x4.gt_s(v128.load(at, LANGUAGE_SUMS), bar));
  const isAlone = highestLane(near) === 1 && popcnt(i32x4.bitmask(i32x4.neg(near))) === 1;
  return isAlone && language !== ENGLISH ? language : UNDETERMINED;
}

function highestLane(lanes: v128): i32 {
  const two = i32x4.max_s(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return max(i32x4.extract_lane(two, 0), i32x4.extract_lane(two, 1));
}

/** A bit for each of a word's first bytes that is a capital. */
function capitalsOf(index: i32): i32 {
  const start = load<i32>(index << 2, STARTS);
  const capitals = i8x16.bitmask(inRange(v128.load(start, INPUT), 0x41, 0x5a));
  return capitals & ((1 << min(load<i32>(index << 2, ENDS) - start, 16)) - 1);
}

function kindOf(index: i32): i32 {
  return load<u8>(index, KINDS);
}

/** Hashtags in Latin letters are the same in every language, and so are $AAPL and the letters in faces such as (ツ). */
function isTelling(index: i32, first: i32, end: i32): bool {
  const start = load<i32>(index << 2, OFFSETS);
  if (kindOf(index) === HASHTAG) return load<u8>(start + 1, FORMS) > LAST_ACCENTS;
  const lead = load<u8>(start, FORMS);
  if (lead < FIRST_ACCENTS) return index === first || load<u8>(start, FORMS - 1) !== DOLLAR;
  // Eyes around a mouth, or one letter between symbols.
  if (load<u8>(start + 3, FORMS) === UNDERSCORE && load<i32>(index << 2, OFFSETS + 4) - start === 7) return false;
  const isLone = load<i32>(index << 2, OFFSETS + 4) - start <= 3 && index > first && index + 1 < end;
  return lead > LAST_ACCENTS && !(isLone && kindOf(index - 1) >= EMOTICON && kindOf(index + 1) >= EMOTICON);
}

/** The language whose sum and further leans come to most. Each total carries its language in its low byte. */
function leader(identifier: usize, leanings: i32): i32 {
  let highest = i32x4.splat(i32.MIN_VALUE);
  for (let language = 0; language < load<i32>(identifier, 20); language += 4) {
    const leans = times(v128.load(load<i32>(identifier, 16) + 4 * language), leanings * WHOLE);
    const totals = i32x4.shl(i32x4.add(leans, v128.load(language << 2, LANGUAGE_SUMS)), 8);
    highest = i32x4.max_s(highest, v128.or(totals, i32x4.add(i32x4.splat(language), i32x4(0, 1, 2, 3))));
  }
  return highestLane(highest) & 0xff;
}

/** Looks "holaaa" up as "hola", which it spells in the room of PLACES. */
function listOfShortened(identifier: usize, index: i32): i32 {
  const start = PLACES - FORMS;
  let written = start;
  for (let at = load<i32>(index << 2, OFFSETS), end = load<i32>(index << 2, OFFSETS + 4); at < end; ) {
    const byte = load<u8>(at, FORMS);
    store<u8>(written++, byte, FORMS);
    at += at + 2 < end && load<u8>(at + 1, FORMS) === byte && load<u8>(at + 2, FORMS) === byte ? 3 : 1;
  }
  store<i32>(LETTER_KEYS, hashForm(start, written));
  findLists(identifier, LETTER_KEYS, 1);
  return load<i32>(LETTER_KEYS);
}

/** Replaces keys with where their lists start, and fetches those together, as `fetchRows` does. */
function findLists(identifier: usize, keys: usize, count: i32): void {
  replaceKeys(load<i32>(identifier), keys, count);
  const evidence = load<i32>(identifier, 4);
  let touched = 0;
  for (let at = 0; at < 4 * count; at += 4) touched |= load<u8>(evidence + load<i32>(keys + at));
  store<i32>(PLACES, touched);
}

function addEvidence(identifier: usize, list: i32, weight: i32, leanWeight: i32): void {
  const leans = load<i32>(identifier, 16);
  for (let at = load<i32>(identifier, 4) + list; load<u8>(at) !== 0; at += 2) {
    const sum = i32(load<u8>(at)) << 2;
    const gain = weight * i32(load<u8>(at, 1)) + leanWeight * load<i32>(leans + sum);
    store<i32>(sum, load<i32>(sum, LANGUAGE_SUMS) + gain, LANGUAGE_SUMS);
  }
}

/** A word that the table lacks is judged by its letters. Their keys overlap, so n of them count as the root of n. */
function addLetters(identifier: usize, index: i32, weight: i32): void {
  const count = keyLetters(index);
  findLists(identifier, LETTER_KEYS, count);
  const each = i32(f32(weight) / sqrt<f32>(f32(count)));
  for (let at = 0; at < 4 * count; at += 4) addEvidence(identifier, load<i32>(at, LETTER_KEYS), each, 0);
}

/** A short word with a digit, such as "UA1565". */
function isCode(index: i32): bool {
  const start = load<i32>(index << 2, OFFSETS);
  const length = load<i32>(index << 2, OFFSETS + 4) - start;
  return length < 12 && (i8x16.bitmask(inRange(v128.load(start, FORMS), 0x30, 0x39)) & ((1 << length) - 1)) !== 0;
}

/**
 * Writes to LETTER_KEYS a key for each run of three of a word's characters and edges, and beyond ASCII one for each
 * character and its block of Unicode. Returns their number, which is 0 for a code.
 */
export function keyLetters(index: i32): i32 {
  if (isCode(index)) return 0;
  const end = load<i32>(index << 2, OFFSETS + 4);
  let count = 0;
  let earlier = 0;
  let last = BLANK;
  for (let at = load<i32>(index << 2, OFFSETS); at <= end && count + 3 <= MOST_LETTER_KEYS; ) {
    const bytes = at < end ? load<i32>(at, FORMS) : BLANK;
    const length = max(1, clz(~bytes << 24));
    const character = bytes & (-1 >>> (32 - 8 * length));
    if (earlier !== 0) count = addKey(count, hashBlock(TRIGRAM, pair(earlier, last)), character);
    if (length > 1) count = addKey(addKey(count, CHARACTER, character), BLOCK, bytes & (-1 >>> (40 - 8 * length)));
    earlier = last;
    last = character;
    at += length;
  }
  return count;
}

function pair(first: i32, second: i32): u64 {
  return (u64(u32(first)) << 32) | u64(u32(second));
}

function addKey(count: i32, kind: i32, value: i32): i32 {
  store<i32>(count << 2, hashBlock(kind, pair(kind, value)), LETTER_KEYS);
  return count + 1;
}
