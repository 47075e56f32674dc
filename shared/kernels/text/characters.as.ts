// A character is read as one packed number: bits 0-3 its class, 4-7 its length in bytes, 8-28 its folded code point.
// Positions count from INPUT. Blanks follow the text, so looking ahead needs no check.
import { CHARACTERS, INPUT, SYMBOL } from "./layout";
import { shortcodeEnd } from "./shortcodes.as";
import { COLON } from "./symbols.as";

// In shared/text/characters.ts, where Unicode's tables are.
declare function describeCharacter(codePoint: i32): i32;
declare function decodeEntity(start: i32, end: i32): i32;
declare function composeAccent(letter: i32, accent: i32): i32;

/** The code of a colon that opens a shortcode. No character has it, so no face or run of colons takes it in. */
export const SHORTCODE = 0x110000;

const REPLACEMENT = 0xfffd;
const AMPERSAND = 0x26;
const SEMICOLON = 0x3b;
const LONGEST_ENTITY = 10;
const FIRST_ACCENT = 0x300;
const ACCENT_COUNT: u32 = 0x70;
const FIRST_VOICING_MARK = 0x3099;

export function byteAt(at: i32): i32 {
  return load<u8>(at, INPUT);
}

export function classOf(character: i32): i32 {
  return character & 15;
}

export function lengthOf(character: i32): i32 {
  return (character >> 4) & 15;
}

/** The code point in lower case, with styled letters made plain and every quote straight. */
export function codeOf(character: i32): i32 {
  return character >> 8;
}

/** The character at `at`, be it UTF-8 or an HTML entity. A stray byte reads as U+FFFD. */
export function characterAt(at: i32): i32 {
  // Two bytes hold most alphabets.
  const bytes: i32 = load<u16>(at, INPUT);
  const isPair = i32((bytes & 0xc0e0) === 0x80c0);
  const code = select<i32>(((bytes & 0x1f) << 6) | ((bytes >> 8) & 0x3f), bytes & 0xff, isPair);
  const known = load<i32>(code << 2, CHARACTERS);
  const isUsual = (isPair | i32(code < 0x80)) & i32(known !== 0);
  return isUsual ? known | ((1 + isPair) << 4) : unusualAt(at);
}

/** The one letter for a letter and a combining accent, as some systems split "é"; 0 if there is none. */
export function composed(letter: i32, accent: i32): i32 {
  const code = u32(codeOf(accent) - FIRST_ACCENT) < ACCENT_COUNT ? composeAccent(codeOf(letter), codeOf(accent)) : 0;
  return code > 0 ? pack(code, 0) : 0;
}

/** Likewise for a kana and a voicing mark, which half-width katakana always have apart. */
export function voiced(kana: i32, mark: i32): i32 {
  return u32(codeOf(mark) - FIRST_VOICING_MARK) < 2 ? composeAccent(codeOf(kana), codeOf(mark)) : 0;
}

/** As `characterAt` for one of three bytes, as most of Asia's are, that has been seen before. Otherwise 0. */
export function tripleAt(at: i32): i32 {
  const bytes = load<i32>(at, INPUT);
  const known = load<i32>((((bytes & 0xf) << 12) | ((bytes >> 2) & 0xfc0) | ((bytes >> 16) & 0x3f)) << 2, CHARACTERS);
  return select<i32>(known | (3 << 4), 0, i32((bytes & 0xc0c0f0) === 0x8080e0) & i32(known !== 0));
}

function unusualAt(at: i32): i32 {
  const triple = tripleAt(at);
  if (triple !== 0) return triple;
  const byte = byteAt(at);
  if (byte === COLON) return symbol(shortcodeEnd(at) > 0 ? SHORTCODE : COLON, 1);
  if (byte < 0x80) return byte === AMPERSAND ? entityAt(at) : pack(byte, 1);
  const length = clz(~byte << 24);
  if (length < 2 || length > 4) return pack(REPLACEMENT, 1);
  let codePoint = byte & (0x7f >> length);
  for (let next = at + 1; next < at + length; next++) {
    if (byteAt(next) >> 6 !== 2) return pack(REPLACEMENT, 1);
    codePoint = (codePoint << 6) | (byteAt(next) & 0x3f);
  }
  return pack(codePoint, length);
}

function entityAt(at: i32): i32 {
  for (let next = at + 1; next < at + LONGEST_ENTITY && byteAt(next) > 0x20; next++) {
    if (byteAt(next) !== SEMICOLON) continue;
    const codePoint = decodeEntity(at + 1, next);
    return codePoint > 0 ? pack(codePoint, next + 1 - at) : pack(AMPERSAND, 1);
  }
  return pack(AMPERSAND, 1);
}

function symbol(code: i32, length: i32): i32 {
  return (code << 8) | (length << 4) | SYMBOL;
}

function pack(codePoint: i32, length: i32): i32 {
  // What these two mean depends on what follows. They stay out of the table, so `characterAt` needs no test for them.
  if (codePoint === AMPERSAND || codePoint === COLON) return symbol(codePoint, length);
  const isSurrogate = codePoint >> 11 === 0x1b;
  const valid = codePoint > 0x10ffff || isSurrogate ? REPLACEMENT : codePoint;
  if (load<i32>(valid << 2, CHARACTERS) === 0) store<i32>(valid << 2, describeCharacter(valid), CHARACTERS);
  return load<i32>(valid << 2, CHARACTERS) | (length << 4);
}
