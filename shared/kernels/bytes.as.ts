// Tests of sixteen bytes at once. Each gives all ones in the bytes that pass.
import { BACKSLASH, BLANK, QUOTE } from "./ascii";

export function equals(bytes: v128, byte: i32): v128 {
  return i8x16.eq(bytes, i8x16.splat(i8(byte)));
}

/** Quotes, backslashes and control characters, which a JSON string cannot hold as they are. */
export function needJsonEscapes(bytes: v128): v128 {
  const symbols = v128.or(equals(bytes, QUOTE), equals(bytes, BACKSLASH));
  return v128.or(symbols, i8x16.lt_u(bytes, i8x16.splat(i8(BLANK))));
}
