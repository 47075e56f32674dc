import { ENDS, FLAGS, FORMS, HASHES, KINDS, OFFSETS, STARTS, WORD } from "./layout";

/** The tokens so far. */
export let count = 0;
/** Where the normal form that is being written ends so far. */
export let written = 0;

/** The next token will have this index. */
export function continueAt(index: i32): void {
  count = index;
  written = load<i32>(index << 2, OFFSETS);
}

export function write(codePoint: i32): void {
  if (codePoint < 0x80) store<u8>(written++, codePoint, FORMS);
  else if (codePoint < 0x800) {
    store<u16>(written, 0x80c0 | (codePoint >> 6) | ((codePoint & 0x3f) << 8), FORMS);
    written += 2;
  } else writeLong(codePoint);
}

function writeLong(codePoint: i32): void {
  const trailing = codePoint < 0x10000 ? 2 : 3;
  store<u8>(written++, (0xff80 >> trailing) | (codePoint >> (6 * trailing)), FORMS);
  for (let shift = 6 * trailing - 6; shift >= 0; shift -= 6)
    store<u8>(written++, 0x80 | ((codePoint >> shift) & 0x3f), FORMS);
}

/** Takes back the last code point. */
export function unwrite(): void {
  do written--;
  while (load<u8>(written, FORMS) >> 6 === 2);
}

/** Writes the first `length` of sixteen bytes. */
export function writeBytes(bytes: v128, length: i32): void {
  v128.store(written, bytes, FORMS);
  written += length;
}

/** Writes up to sixteen bytes that were written before. */
export function writeAgain(start: i32, end: i32): void {
  writeBytes(v128.load(start, FORMS), end - start);
}

/** Makes the normal form a constant of up to sixteen ASCII characters, whatever was written so far. */
export function writeInstead(form: string): void {
  const characters = changetype<usize>(form);
  written = load<i32>(count << 2, OFFSETS);
  writeBytes(i8x16.narrow_i16x8_u(v128.load(characters), v128.load(characters, 16)), form.length);
}

/** Ends the token, and returns `end`. */
export function finish(start: i32, end: i32, kind: i32, flags: i32): i32 {
  return finishHashed(start, end, kind, flags, hashForm(load<i32>(count << 2, OFFSETS), written));
}

/** A word of one character, of three bytes. Reading back what was just written would stall, so it is hashed here. */
export function writeIdeograph(start: i32, codePoint: i32): i32 {
  const bytes = 0x8080e0 | (codePoint >> 12) | ((codePoint << 2) & 0x3f00) | ((codePoint & 0x3f) << 16);
  store<i32>(written, bytes, FORMS);
  written += 3;
  return finishHashed(start, start + 3, WORD, 0, hashBlock(0, u64(bytes)));
}

function finishHashed(start: i32, end: i32, kind: i32, flags: i32, hash: i32): i32 {
  store<i32>(count << 2, start, STARTS);
  store<i32>(count << 2, end, ENDS);
  store<u8>(count, kind, KINDS);
  store<u8>(count, flags, FLAGS);
  store<i32>(count << 2, hash, HASHES);
  store<i32>(++count << 2, written, OFFSETS);
  return end;
}

/**
 * The hash of the bytes of FORMS from `start` to `end`, eight at a step, so that most words need no loop.
 * Model files store it, so changing it needs a new format version.
 */
export function hashForm(start: i32, end: i32): i32 {
  let hash = 0;
  let at = start;
  for (; at + 16 <= end; at += 8) hash = hashBlock(hash, load<u64>(at, FORMS));
  // Without a branch, since a word's length cannot be predicted.
  const hasWholeBlock = i32(at + 8 <= end);
  hash = select<i32>(hashBlock(hash, load<u64>(at, FORMS)), hash, hasWholeBlock);
  at += 8 * hasWholeBlock;
  return hashBlock(hash, load<u64>(at, FORMS) & ((u64(1) << u64(8 * (end - at))) - 1));
}

/** A form's last block has fewer than eight of its bytes, and zeros for the rest. */
export function hashBlock(hash: i32, block: u64): i32 {
  const first = (hash ^ i32(block)) * 0x9e3779b1;
  const second = (first ^ (first >>> 15) ^ i32(block >> 32)) * 0x85ebca6b;
  return second ^ (second >>> 13);
}
