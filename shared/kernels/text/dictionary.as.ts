// For scripts without spaces, whose characters the tokenizer gives one by one.
import {
  BIGRAM_KEYS,
  ENDS,
  FLAGS,
  GOES_ON,
  HASHES,
  IDS,
  IS_WORD,
  KINDS,
  OFFSETS,
  PLACES,
  STARTS,
  UNKNOWNS,
  WORD,
  WORD_PLACES,
} from "./layout";
import { locate, valueAt } from "./tables.as";
import { hashForm } from "./token-writer.as";

// These arrays are free until the batch is analysed.
/** The tokens at which a longer word may start, and the key of each one's characters so far. */
const OPEN = UNKNOWNS;
const KEYS = WORD_PLACES;
/** By token: how many tokens touch from there on, and how many of them make the longest word. */
const RUNS = BIGRAM_KEYS;
const LENGTHS = IDS;

/** Joins tokens that touch into the longest words of the dictionary, from the left. Returns where the tokens then end. */
export function joinWords(dictionary: usize, first: i32, end: i32): i32 {
  measureWords(dictionary, first, end);
  let count = first;
  for (let index = first; index < end; count++) {
    const next = index + load<i32>(index << 2, LENGTHS);
    const start = load<i32>(index << 2, OFFSETS);
    store<i32>(count << 2, hashForm(start, load<i32>(next << 2, OFFSETS)), HASHES);
    store<i32>(count << 2, start, OFFSETS);
    store<i32>(count << 2, load<i32>(index << 2, STARTS), STARTS);
    store<i32>(count << 2, load<i32>((next - 1) << 2, ENDS), ENDS);
    store<u8>(count, load<u8>(index, KINDS), KINDS);
    store<u8>(count, load<u8>(index, FLAGS), FLAGS);
    index = next;
  }
  store<i32>(count << 2, load<i32>(end << 2, OFFSETS), OFFSETS);
  return count;
}

/** Tries one length at every place at once, with no branch on what is found, so that the look-ups overlap. */
function measureWords(dictionary: usize, first: i32, end: i32): void {
  let open = 0;
  for (let index = end - 1, run = 0, following = -1; index >= first; index--) {
    run = 1 + (run & -i32(load<i32>(index << 2, ENDS) === following));
    following = select<i32>(load<i32>(index << 2, STARTS), -1, i32(load<u8>(index, KINDS)) === WORD);
    store<i32>(index << 2, run, RUNS);
    store<i32>(index << 2, 1, LENGTHS);
    store<i32>(open << 2, index, OPEN);
    open += i32(run > 1);
  }
  for (let length = 2; open > 0; length++) {
    const tried = open << 2;
    for (let at = 0; at < tried; at += 4) {
      const index = load<i32>(at, OPEN);
      store<i32>(at, hashForm(load<i32>(index << 2, OFFSETS), load<i32>((index + length) << 2, OFFSETS)), KEYS);
    }
    locate(dictionary, KEYS, open, 8);
    open = 0;
    for (let at = 0; at < tried; at += 4) {
      const index = load<i32>(at, OPEN);
      const entry = valueAt(load<i32>(at, PLACES), load<i32>(at, KEYS));
      store<i32>(index << 2, max(load<i32>(index << 2, LENGTHS), length * (entry & IS_WORD)), LENGTHS);
      store<i32>(open << 2, index, OPEN);
      open += i32((entry & GOES_ON) !== 0) & i32(load<i32>(index << 2, RUNS) > length);
    }
  }
}
