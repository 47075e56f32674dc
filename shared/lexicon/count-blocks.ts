// A block holds a table of counts as bytes, with the words that it uses: two lengths, the entries, where each word ends,
// the words' hashes and their bytes. The blocks of a partition's tables are stored end to end.
import { type Counts, contextOf, ENTRY, NO_TERM, termOf, wordOf } from "./counts.ts";

export function encodeBlock(counts: Counts): Uint8Array {
  const { offsets, hashes, bytes, size } = counts.words;
  const entries = counts.list();
  const ids = new Int32Array(size).fill(-1);
  const used = numberWords(entries, ids);
  renumber(entries, ids);
  let byteCount = 0;
  for (let id = 0; id < used.length; id++) byteCount += offsets[used[id] + 1] - offsets[used[id]];
  const endsAt = 2 + entries.length;
  const block = new Uint8Array(4 * (endsAt + 2 * used.length) + byteCount);
  const integers = new Int32Array(block.buffer, 0, endsAt + 2 * used.length);
  const spellings = block.subarray(integers.byteLength);
  integers.set([entries.length, used.length]);
  integers.set(entries, 2);
  for (let id = 0, end = 0; id < used.length; id++) {
    const word = used[id];
    for (let at = offsets[word], last = offsets[word + 1]; at < last; at++) spellings[end++] = bytes[at];
    integers[endsAt + id] = end;
    integers[endsAt + used.length + id] = hashes[word];
  }
  return block;
}

export function mergeBlock(counts: Counts, block: Uint8Array): void {
  const { buffer } = new Uint8Array(block);
  const [entryLength, wordCount] = new Int32Array(buffer, 0, 2);
  const entries = new Int32Array(buffer, 8, entryLength);
  const ends = new Int32Array(buffer, 8 + 4 * entryLength, wordCount);
  const hashes = new Int32Array(buffer, 8 + 4 * (entryLength + wordCount), wordCount);
  const spellings = new Uint8Array(buffer, 8 + 4 * (entryLength + 2 * wordCount));
  const ids = new Int32Array(wordCount);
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
function numberWords(entries: Int32Array, ids: Int32Array): Int32Array {
  const used = new Int32Array(entries.length / 2);
  let count = 0;
  for (let at = 0; at < entries.length; at += at % ENTRY === 0 ? 1 : ENTRY - 1) {
    const word = wordOf(entries[at]);
    if (entries[at] === NO_TERM || ids[word] >= 0) continue;
    ids[word] = count;
    used[count++] = word;
  }
  return used.subarray(0, count);
}

function renumber(entries: Int32Array, ids: Int32Array): void {
  for (let at = 0; at < entries.length; at += ENTRY) {
    const second = entries[at + 1];
    entries[at] = termOf(ids[wordOf(entries[at])], contextOf(entries[at]));
    if (second !== NO_TERM) entries[at + 1] = termOf(ids[wordOf(second)], contextOf(second));
  }
}
