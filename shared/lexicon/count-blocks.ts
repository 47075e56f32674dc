// A block holds a table of counts as bytes, with the words that it uses: two lengths, the entries, where each word ends,
// the words' hashes and their bytes. The blocks of a partition's tables are stored end to end.
import { withCapacity } from "../tables/grow.ts";
import { type Counts, contextOf, ENTRY, NO_TERM, termOf, wordOf } from "./counts.ts";

// These serve every block, since new arrays for each would keep V8 collecting garbage.
/** For each word of the table or block at hand, its number in the other. */
let ids = new Int32Array(0);
/** The words of the block being encoded, in its order. */
let used = new Int32Array(0);
/** The entries of the block being encoded. */
let listed = new Int32Array(0);
/** The block being merged, where it is aligned and may be changed. */
let copy = new Uint8Array(0);

export function encodeBlock(counts: Counts): Uint8Array {
  const { offsets, hashes, bytes, size } = counts.words;
  listed = withCapacity(listed, ENTRY * (counts.size + 1));
  const entries = counts.list(listed);
  const words = numberWords(entries, size);
  renumber(entries, ids);
  let byteCount = 0;
  for (let id = 0; id < words.length; id++) byteCount += offsets[words[id] + 1] - offsets[words[id]];
  const endsAt = 2 + entries.length;
  const block = new Uint8Array(4 * (endsAt + 2 * words.length) + byteCount);
  const integers = new Int32Array(block.buffer, 0, endsAt + 2 * words.length);
  const spellings = block.subarray(integers.byteLength);
  integers.set([entries.length, words.length]);
  integers.set(entries, 2);
  for (let id = 0, end = 0; id < words.length; id++) {
    const word = words[id];
    for (let at = offsets[word], last = offsets[word + 1]; at < last; at++) spellings[end++] = bytes[at];
    integers[endsAt + id] = end;
    integers[endsAt + words.length + id] = hashes[word];
  }
  return block;
}

export function mergeBlock(counts: Counts, block: Uint8Array): void {
  // Interning reads up to 8 bytes from a word's start, and is slower for good once that has run past an array's end.
  copy = withCapacity(copy, block.length + 8);
  copy.set(block);
  const { buffer } = copy;
  const [entryLength, wordCount] = new Int32Array(buffer, 0, 2);
  const entries = new Int32Array(buffer, 8, entryLength);
  const ends = new Int32Array(buffer, 8 + 4 * entryLength, wordCount);
  const hashes = new Int32Array(buffer, 8 + 4 * (entryLength + wordCount), wordCount);
  const spellings = new Uint8Array(buffer, 8 + 4 * (entryLength + 2 * wordCount));
  ids = withCapacity(ids, wordCount);
  counts.words.touch(hashes, wordCount);
  for (let word = 0, start = 0; word < wordCount; start = ends[word++]) {
    ids[word] = counts.words.intern(hashes[word], spellings, start, ends[word]);
  }
  renumber(entries, ids);
  counts.addAll(entries);
}

export function joinBlocks(blocks: readonly Uint8Array[]): Uint8Array {
  if (blocks.length === 1) return blocks[0];
  const joined = new Uint8Array(blocks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const block of blocks) {
    joined.set(block, at);
    at += block.length;
  }
  return joined;
}

export function splitBlocks(joined: Uint8Array): Uint8Array[] {
  const view = new DataView(joined.buffer, joined.byteOffset, joined.length);
  const blocks: Uint8Array[] = [];
  for (let start = 0; start < joined.length; ) {
    const integer = (index: number): number => view.getInt32(start + 4 * index, true);
    const [endsAt, wordCount] = [2 + integer(0), integer(1)];
    const length = 4 * (endsAt + 2 * wordCount) + (wordCount > 0 ? integer(endsAt + wordCount - 1) : 0);
    blocks.push(joined.subarray(start, start + length));
    start += length;
  }
  return blocks;
}

/** Numbers the entries' words in `ids`, and returns them in that order. */
function numberWords(entries: Int32Array, wordCount: number): Int32Array {
  ids = withCapacity(ids, wordCount).fill(-1, 0, wordCount);
  used = withCapacity(used, wordCount);
  const [numbers, words] = [ids, used];
  let count = 0;
  for (let at = 0; at < entries.length; at += at % ENTRY === 0 ? 1 : ENTRY - 1) {
    const word = wordOf(entries[at]);
    if (entries[at] === NO_TERM || numbers[word] >= 0) continue;
    numbers[word] = count;
    words[count++] = word;
  }
  return words.subarray(0, count);
}

function renumber(entries: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < entries.length; at += ENTRY) {
    const second = entries[at + 1];
    entries[at] = termOf(numbers[wordOf(entries[at])], contextOf(entries[at]));
    if (second !== NO_TERM) entries[at + 1] = termOf(numbers[wordOf(second)], contextOf(second));
  }
}
