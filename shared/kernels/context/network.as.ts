// The arithmetic of the network that gives a word its row, and of training it. Every size is in bytes.
// It uses no function but the square root, so every machine trains the same bits.
import { GATE_BITS, INPUT_BITS, OFFSET_BITS, RANGE } from "./layout";

/**
 * product = left · right, where `right` and `product` have rows of `size`, a multiple of 32. Steps through `left` are
 * given for both axes, so that it can be read transposed. `rowCount` is taken up to a multiple of four.
 */
export function multiply(
  left: usize,
  rowStep: usize,
  innerStep: usize,
  right: usize,
  size: usize,
  rowCount: i32,
  innerCount: i32,
  product: usize,
): void {
  for (let at: usize = 0; at < size * ((rowCount + 3) & ~3); at += 16) v128.store(product + at, f32x4.splat(0));
  // A slice of the inner axis at a time, so that both sides stay in the cache.
  for (let done = 0; done < innerCount; done += SLICE) {
    const from = right + size * done;
    const end = from + size * min(SLICE, innerCount - done);
    for (let row = 0; row < rowCount; row += 4) {
      const factors = left + rowStep * row + innerStep * done;
      for (let column: usize = 0; column < size; column += 32)
        addTile(factors, rowStep, innerStep, from + column, end, size, product + size * row + column);
    }
  }
}

const SLICE = 64;

/** Four rows by eight columns, which fill the registers. */
function addTile(
  left: usize,
  rowStep: usize,
  innerStep: usize,
  right: usize,
  end: usize,
  size: usize,
  to: usize,
): void {
  let a0 = v128.load(to);
  let a1 = v128.load(to, 16);
  let b0 = v128.load(to + size);
  let b1 = v128.load(to + size, 16);
  let c0 = v128.load(to + 2 * size);
  let c1 = v128.load(to + 2 * size, 16);
  let d0 = v128.load(to + 3 * size);
  let d1 = v128.load(to + 3 * size, 16);
  for (; right < end; right += size, left += innerStep) {
    const low = v128.load(right);
    const high = v128.load(right, 16);
    let factor = v128.load32_splat(left);
    a0 = f32x4.add(a0, f32x4.mul(factor, low));
    a1 = f32x4.add(a1, f32x4.mul(factor, high));
    factor = v128.load32_splat(left + rowStep);
    b0 = f32x4.add(b0, f32x4.mul(factor, low));
    b1 = f32x4.add(b1, f32x4.mul(factor, high));
    factor = v128.load32_splat(left + 2 * rowStep);
    c0 = f32x4.add(c0, f32x4.mul(factor, low));
    c1 = f32x4.add(c1, f32x4.mul(factor, high));
    factor = v128.load32_splat(left + 3 * rowStep);
    d0 = f32x4.add(d0, f32x4.mul(factor, low));
    d1 = f32x4.add(d1, f32x4.mul(factor, high));
  }
  v128.store(to, a0);
  v128.store(to, a1, 16);
  v128.store(to + size, b0);
  v128.store(to + size, b1, 16);
  v128.store(to + 2 * size, c0);
  v128.store(to + 2 * size, c1, 16);
  v128.store(to + 3 * size, d0);
  v128.store(to + 3 * size, d1, 16);
}

/** Turns signed bytes into `size` bytes of floats. */
export function widen(bytes: usize, factor: f32, to: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16) {
    const four = i32x4.extend_low_i16x8_s(v128.load8x8_s(bytes + (at >> 2)));
    v128.store(to + at, f32x4.mul(f32x4.convert_i32x4_s(four), f32x4.splat(factor)));
  }
}

export function addTimes(from: usize, factor: f32, to: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16)
    v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(v128.load(from + at), f32x4.splat(factor))));
}

/** Sets each value to zero unless its partner in `tests` is above zero. With itself as the test, that is a rectifier. */
export function keepWhere(values: usize, tests: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16)
    v128.store(values + at, v128.and(v128.load(values + at), f32x4.gt(v128.load(tests + at), f32x4.splat(0))));
}

/** Dropout: a `share` of the values become zero, and the rest make up for them. The same seed drops the same places. */
export function drop(values: usize, size: usize, share: f32, seed: i32): void {
  const least = i32x4.splat(i32(share * 16_777_216));
  const factor = f32x4.splat(1 / (1 - share));
  let counts = i32x4.add(i32x4.splat(seed), i32x4(0, 1, 2, 3));
  for (let at: usize = 0; at < size; at += 16, counts = i32x4.add(counts, i32x4.splat(4))) {
    const mixed = i32x4.mul(counts, i32x4.splat(0x9e3779b1));
    const random = i32x4.shr_u(i32x4.mul(v128.xor(mixed, i32x4.shr_u(mixed, 15)), i32x4.splat(0x21f0aaad)), 8);
    v128.store(values + at, v128.and(f32x4.mul(v128.load(values + at), factor), i32x4.ge_s(random, least)));
  }
}

/** Squashes a word's FIELDS into their ranges, and packs them into its row. Each field is replaced with its slope. */
export function pack(fields: usize, size: usize, row: usize): void {
  for (let at: usize = 0; at < size; at += 16) {
    const gates = i32x4.shl(squash(fields + at, 1, GATE_BITS), INPUT_BITS + OFFSET_BITS);
    const inputs = i32x4.shl(squash(fields + size + at, f32(RANGE), INPUT_BITS), OFFSET_BITS);
    v128.store(row + at, v128.or(v128.or(gates, inputs), squash(fields + 2 * size + at, f32(RANGE), OFFSET_BITS)));
  }
}

/** x / √(1 + (x / range)²), as a signed fraction of the range in that many bits. */
function squash(at: usize, range: f32, bits: i32): v128 {
  const one = f32x4.splat(1);
  const value = f32x4.mul(v128.load(at), f32x4.splat(1 / range));
  const shrink = f32x4.div(one, f32x4.sqrt(f32x4.add(one, f32x4.mul(value, value))));
  v128.store(at, f32x4.mul(shrink, f32x4.mul(shrink, shrink)));
  const steps = f32x4.nearest(f32x4.mul(f32x4.mul(value, shrink), f32x4.splat(f32(1 << (bits - 1)))));
  const held = i32x4.min_s(i32x4.trunc_sat_f32x4_s(steps), i32x4.splat((1 << (bits - 1)) - 1));
  return v128.and(held, i32x4.splat((1 << bits) - 1));
}

export function multiplyEach(values: usize, factors: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16)
    v128.store(values + at, f32x4.mul(v128.load(values + at), v128.load(factors + at)));
}

/**
 * A step of AdamW (Loshchilov and Hutter 2019). `moments` has a running mean and a running square for each value.
 * `rate` includes their corrections, and the values are first multiplied by `kept`.
 */
export function descend(values: usize, gradient: usize, moments: usize, size: usize, rate: f32, kept: f32): void {
  for (let at: usize = 0; at < size; at += 16, moments += 32) {
    const slope = v128.load(gradient + at);
    const mean = blend(v128.load(moments), slope, 0.1);
    const square = blend(v128.load(moments, 16), f32x4.mul(slope, slope), 0.005);
    v128.store(moments, mean);
    v128.store(moments, square, 16);
    const move = f32x4.div(f32x4.mul(mean, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-8)));
    v128.store(values + at, f32x4.sub(f32x4.mul(v128.load(values + at), f32x4.splat(kept)), move));
  }
}

function blend(old: v128, latest: v128, share: f32): v128 {
  return f32x4.add(old, f32x4.mul(f32x4.sub(latest, old), f32x4.splat(share)));
}
