// A shortcode is an emoji's name between colons, as in ":thumbsdown:".
import { INPUT } from "./layout";
import { BLANK, COLON, SLASH, UNDERSCORE } from "./symbols.as";

// In shared/text/shortcodes.ts, where the names are.
declare function spellShortcode(start: i32, end: i32): bool;

const LONGEST_NAME = 96;

/** What lies before it belongs to another text. */
let textStart = 0;

export function startText(at: i32): void {
  textStart = at;
}

/** Where the shortcode that opens with the colon at `start` ends, or 0. Its emoji is left at SPELLED_EMOJI. */
export function shortcodeEnd(start: i32): i32 {
  let close = start + 1;
  let hasLetter = false;
  let hasUnderscore = false;
  for (let byte: i32 = load<u8>(close, INPUT); byte !== COLON; byte = load<u8>(++close, INPUT)) {
    if (byte <= BLANK || byte === SLASH || close - start > LONGEST_NAME) return 0;
    if (isLetter(byte)) hasLetter = true;
    if (byte === UNDERSCORE) hasUnderscore = true;
  }
  // ":o", ":x" and ":v" are faces, and a colon after one does not make it an emoji.
  if (close - start <= 2) return 0;
  const before: i32 = start > textStart ? load<u8>(start - 1, INPUT) : BLANK;
  const after: i32 = load<u8>(close + 1, INPUT);
  // A time or a ratio, as in "1:100:".
  if (!hasLetter && (isDigit(before) || isDigit(after))) return 0;
  // One of several fields, as in "user:key:value". Nobody writes "love:red_heart:you" by chance.
  if (!hasUnderscore && (isLetter(before) || isDigit(before)) && (isLetter(after) || isDigit(after))) return 0;
  return spellShortcode(start + 1, close) ? close + 1 : 0;
}

function isLetter(byte: i32): bool {
  return u32((byte | 0x20) - 0x61) < 26;
}

function isDigit(byte: i32): bool {
  return u32(byte - 0x30) < 10;
}
