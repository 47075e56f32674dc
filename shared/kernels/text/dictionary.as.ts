// For scripts without spaces, whose characters the tokenizer gives one by one.
import { ENDS, FLAGS, GOES_ON, HASHES, IS_WORD, KINDS, OFFSETS, STARTS, WORD } from "./layout";
import { valueByKey } from "./tables.as";
import { hashForm } from "./token-writer.as";

/** Joins tokens that touch into the longest words of the dictionary, from the left. Returns where the tokens then end. */
export function joinWords(dictionary: usize, first: i32, end: i32): i32 {
  let count = first;
  for (let index = first; index < end; count++) {
    const start = load<i32>(index << 2, OFFSETS);
    let hash = load<i32>(index << 2, HASHES);
    let last = index;
    for (let next = index + 1, entry = GOES_ON; (entry & GOES_ON) !== 0 && next < end && touches(next); next++) {
      const key = hashForm(start, load<i32>(next << 2, OFFSETS + 4));
      entry = valueByKey(dictionary, key);
      hash = select<i32>(key, hash, entry & IS_WORD);
      last = select<i32>(next, last, entry & IS_WORD);
    }
    store<i32>(count << 2, start, OFFSETS);
    store<i32>(count << 2, hash, HASHES);
    store<i32>(count << 2, load<i32>(index << 2, STARTS), STARTS);
    store<i32>(count << 2, load<i32>(last << 2, ENDS), ENDS);
    store<u8>(count, load<u8>(index, KINDS), KINDS);
    store<u8>(count, load<u8>(index, FLAGS), FLAGS);
    index = last + 1;
  }
  store<i32>(count << 2, load<i32>(end << 2, OFFSETS), OFFSETS);
  return count;
}

/** Whether a token is a word with nothing between it and the token before. */
function touches(index: i32): bool {
  return i32(load<u8>(index, KINDS)) === WORD && load<i32>(index << 2, STARTS) === load<i32>((index - 1) << 2, ENDS);
}
