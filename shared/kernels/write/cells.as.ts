// Text for each output format, copied sixteen bytes at a step up to each byte that needs care.
import { APOSTROPHE, BACKSLASH, BLANK, COMMA, NEWLINE, QUOTE, RETURN, SEMICOLON, TAB } from "../ascii";
import { equals, needJsonEscapes } from "../bytes.as";

function put(at: i32, byte: i32): i32 {
  store<u8>(at, byte);
  return at + 1;
}

function isBreak(bytes: v128): v128 {
  return v128.or(equals(bytes, TAB), v128.or(equals(bytes, NEWLINE), equals(bytes, RETURN)));
}

/** How many of sixteen bytes come before the first marked one, and before the end. */
function lengthBefore(marks: v128, left: i32): i32 {
  return min(ctz(i8x16.bitmask(marks) | 0x10000), left);
}

/** TSV has no quoting, so tabs and line breaks become blanks. */
export function tsvCell(start: i32, from: i32, end: i32, isEscaped: i32): i32 {
  const at = put(start, APOSTROPHE) - 1 + isEscaped;
  for (let done = 0; from + done < end; done += 16) {
    const bytes = v128.load(from + done);
    v128.store(at + done, v128.bitselect(i8x16.splat(i8(BLANK)), bytes, isBreak(bytes)));
  }
  return at + end - from;
}

export function csvCell(start: i32, from: i32, end: i32, isEscaped: i32): i32 {
  const isQuoted = i32(needsQuotes(from, end));
  // Written either way and kept if needed, since a branch on them cannot be predicted.
  let at = put(put(start, QUOTE) - 1 + isQuoted, APOSTROPHE) - 1 + isEscaped;
  while (from < end) {
    const bytes = v128.load(from);
    const length = lengthBefore(equals(bytes, QUOTE), end - from);
    v128.store(at, bytes);
    at += length;
    from += length;
    if (length === 16 || from === end) continue;
    at = put(put(at, QUOTE), QUOTE);
    from++;
  }
  return put(at, QUOTE) - 1 + isQuoted;
}

/** For semicolons and tabs too, which some spreadsheets split on. */
function needsQuotes(from: i32, end: i32): bool {
  for (; from < end; from += 16) {
    const bytes = v128.load(from);
    const separators = v128.or(equals(bytes, COMMA), equals(bytes, SEMICOLON));
    const marks = v128.or(v128.or(separators, equals(bytes, QUOTE)), isBreak(bytes));
    if (lengthBefore(marks, end - from) < min(16, end - from)) return true;
  }
  return false;
}

/** The bytes must be valid UTF-8. */
export function jsonString(start: i32, from: i32, end: i32): i32 {
  let at = put(start, QUOTE);
  while (from < end) {
    const bytes = v128.load(from);
    const length = lengthBefore(needJsonEscapes(bytes), end - from);
    v128.store(at, bytes);
    at += length;
    from += length;
    if (length < 16 && from < end) at = escaped(put(at, BACKSLASH), load<u8>(from++));
  }
  return put(at, QUOTE);
}

/** What follows the backslash, as JSON.stringify has it. */
function escaped(at: i32, byte: i32): i32 {
  if (byte >= BLANK) return put(at, byte);
  const letter = "uuuuuuuubtnufr".charCodeAt(byte > RETURN ? 0 : byte);
  if (letter !== "u".charCodeAt(0)) return put(at, letter);
  for (let index = 0; index < 3; index++) at = put(at, "u00".charCodeAt(index));
  return put(put(at, "01".charCodeAt(byte >> 4)), "0123456789abcdef".charCodeAt(byte & 15));
}
