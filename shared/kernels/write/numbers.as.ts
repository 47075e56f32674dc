import { MINUS } from "../ascii";
import { FRAGMENT_BYTES } from "./layout";

const ZEROS: u64 = (u64(0x30303030) << 32) | 0x30303030;

/** The eight digits of a number below 10^8, the first in the lowest byte. Each step halves every group at once. */
function digitsOf(value: u32): u64 {
  const fours = u64(value / 10_000) | (u64(value % 10_000) << 32);
  const hundreds = ((fours * 10_486) >> 20) & 0x0000007f0000007f;
  const twos = hundreds | ((fours - 100 * hundreds) << 16);
  const tens = ((twos * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((twos - 10 * tens) << 8);
}

/** A whole number of up to sixteen digits, given as its last eight and those before them. */
export function integer(at: i32, high: u32, low: u32): i32 {
  const digits = digitsOf(high > 0 ? high : low);
  const skipped = min(ctz(digits) >> 3, 7);
  const end = at + 8 - i32(skipped);
  store<u64>(at, (digits | ZEROS) >> (8 * skipped));
  if (high === 0) return end;
  store<u64>(end, digitsOf(low) | ZEROS);
  return end + 8;
}

/** A number from -1 to 1, given in millionths, with six decimals. */
function millionths(start: i32, value: i32): i32 {
  const at = start + i32(value < 0);
  const digits = digitsOf(abs(value)) | ZEROS;
  store<u8>(start, MINUS);
  store<u64>(at, (digits & ~0xffff) | 0x2e00 | ((digits >> 8) & 0xff));
  return at + 8;
}

export function fragment(at: i32, address: usize): i32 {
  const length: i32 = load<u8>(address);
  for (let done = 0; done < length; done += 16) v128.store(at + done, v128.load(address + done, 1));
  return at + length;
}

/** The millionths at `values`, with the fragment `opening` before them, one of `separators` between each two, and `ending`. */
export function numbers(start: i32, opening: usize, separators: usize, ending: usize, values: usize, count: i32): i32 {
  let at = fragment(start, opening);
  for (let index = 0; index < count; index++) {
    const after = index < count - 1 ? separators + FRAGMENT_BYTES * index : ending;
    at = fragment(millionths(at, load<i32>(values + 4 * index)), after);
  }
  return at;
}
