// Searches in a record's bytes, sixteen at a step, and the hashes of its text. They read a little past the end.
import { BACKSLASH, BLANK, QUOTE } from "../ascii";
import { equals, needJsonEscapes } from "../bytes.as";

/** Lists at `places` where a byte comes, with `shift` added to each address. Returns their number. */
export function listPlaces(from: i32, end: i32, byte: i32, shift: i32, places: i32): i32 {
  let count = 0;
  for (; from < end; from += 32) {
    const all = i8x16.bitmask(equals(v128.load(from), byte)) | (i8x16.bitmask(equals(v128.load(from, 16), byte)) << 16);
    let marks = all & (-1 >>> max(from + 32 - end, 0));
    // The first is written even if there is none, since a branch on it could not be predicted.
    do {
      store<i32>(places + 4 * count, from + ctz(marks) + shift);
      count += i32(marks !== 0);
      marks &= marks - 1;
    } while (marks);
  }
  return count;
}

/** The first place at which an entity, or SIGN of shared/records/read/escapes.ts, could start, or else the end. */
export function signFrom(from: i32, end: i32): i32 {
  for (; from < end; from += 16) {
    const bytes = v128.load(from);
    const next = v128.load(from, 1);
    const entities = v128.andnot(equals(bytes, 0x26), equals(next, BLANK));
    let signs = v128.or(entities, v128.or(equals(bytes, BACKSLASH), equals(bytes, 0x3c)));
    if (i8x16.bitmask(bytes)) signs = v128.or(signs, mojibakeSigns(bytes, next));
    if (v128.any_true(signs)) return min(from + ctz(i8x16.bitmask(signs)), end);
  }
  return end;
}

/** Two bytes of each of Â, Ã, Ð, Ø, â and ð, of ‚ and of U+F8FF. */
function mojibakeSigns(bytes: v128, next: v128): v128 {
  const capitals = v128.or(
    v128.or(equals(next, 0x82), equals(next, 0x83)),
    v128.or(equals(next, 0x90), equals(next, 0x98)),
  );
  const letters = v128.and(equals(bytes, 0xc3), v128.or(capitals, v128.or(equals(next, 0xa2), equals(next, 0xb0))));
  const others = v128.or(
    v128.and(equals(bytes, 0x80), equals(next, 0x9a)),
    v128.and(equals(bytes, 0xef), equals(next, 0xa3)),
  );
  return v128.or(letters, others);
}

/** Within a JSON string: the first quote, backslash or control character, or else the end. */
export function plainEnd(from: i32, end: i32): i32 {
  for (; from < end; from += 16) {
    const bytes = v128.load(from);
    const marks = i8x16.bitmask(needJsonEscapes(bytes));
    if (marks) return min(from + ctz(marks), end);
  }
  return end;
}

/** Whether an "@" comes two bytes after a "T", or straight after a quote or the last byte of “. */
export function mayPassOn(start: i32, end: i32): bool {
  for (let at = start + 1; at < end; at += 16) {
    const before = v128.load(at - 1);
    const signs = v128.or(equals(v128.load(at - 2), 0x54), v128.or(equals(before, QUOTE), equals(before, 0x9c)));
    const marks = i8x16.bitmask(v128.and(equals(v128.load(at), 0x40), signs));
    if (marks) return at + ctz(marks) < end;
  }
  return false;
}

// As little-endian numbers: "http", and then "s://" or "://".
const HTTP = 0x70747468;
const SECURE = 0x2f2f3a73;
const PLAIN = 0x2f2f3a;

function linkFrom(from: i32, end: i32): i32 {
  for (; from < end; from += 16) {
    let marks = i8x16.bitmask(v128.and(equals(v128.load(from), 0x68), equals(v128.load(from + 3), 0x70)));
    for (; marks; marks &= marks - 1) {
      const at = from + ctz(marks);
      const rest = load<i32>(at + 4);
      const isWhole = rest === SECURE ? at + 8 <= end : (rest & 0xffffff) === PLAIN && at + 7 <= end;
      if (isWhole && load<i32>(at) === HTTP) return at;
    }
  }
  return end;
}

/** For each byte: its lower case, two factors and a mask. A blank's change nothing, since a branch on it could not be predicted. */
const STEPS = memory.data(16 * 256, 16);
for (let byte = 0; byte < 256; byte++) {
  const folded = byte | (i32(u32(byte - 0x41) < 26) << 5);
  v128.store(STEPS + 16 * byte, byte > BLANK ? i32x4(folded, 0x01000193, 0x9e3779b1, -1) : i32x4(0, 1, 1, 0));
}

let second = 0;

/** FNV-1a of a text without its links, its blanks and the case of A to Z. `secondHash` then gives 32 bits more. */
export function firstHash(from: i32, end: i32, seed: i32): i32 {
  let low = seed;
  let high = 0;
  while (from < end) {
    for (const link = linkFrom(from, end); from < link; from++) {
      const step = STEPS + 16 * load<u8>(from);
      low = (low ^ load<i32>(step)) * load<i32>(step, 4);
      high = high * load<i32>(step, 8) + ((low >>> 7) & load<i32>(step, 12));
    }
    while (from < end && load<u8>(from) > u8(BLANK)) from++;
  }
  second = high;
  return low;
}

export function secondHash(): i32 {
  return second;
}
