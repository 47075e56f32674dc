import { ALL_CAPS, CONTRAST, ELONGATED, FLAGS, INTENSIFIER, WEIGHTS } from "./layout";

// Where the four floats of shared/text/token-weights.ts lie among the factors.
const BEFORE_CONTRAST = 0;
const AFTER_CONTRAST = 4;
const INTENSIFIED = 8;
const EMPHASISED = 12;

/**
 * Sets how much each token of a text counts: more after the last "but" and less before it, more after an intensifier,
 * and more in capitals or elongated. All are then divided by the root of their sum, so that a long text does not drown
 * the bias. The weights past the text's end are overwritten.
 */
export function weighTokens(factors: usize, first: i32, ownEnd: i32, end: i32, hasContrast: bool): void {
  let contrast = hasContrast ? ownEnd - 1 : -1;
  while (contrast >= first && (load<u8>(contrast, FLAGS) & CONTRAST) === 0) contrast--;
  const before = v128.load32_splat(factors + BEFORE_CONTRAST);
  const after = f32x4.splat(contrast < first ? 1 : load<f32>(factors + AFTER_CONTRAST));
  let totals = f32x4.splat(0);
  let earlier = totals;
  for (let index = first; index < end; index += 4) {
    const indexes = i32x4.add(i32x4.splat(index), i32x4(0, 1, 2, 3));
    const flags = i32x4.extend_low_i16x8_u(v128.load8x8_u(index, FLAGS));
    let weights = v128.bitselect(before, after, i32x4.lt_s(indexes, i32x4.splat(contrast)));
    weights = timesWhere(weights, factors + INTENSIFIED, v128.shuffle<i32>(earlier, flags, 3, 4, 5, 6), INTENSIFIER);
    weights = timesWhere(weights, factors + EMPHASISED, flags, ALL_CAPS | ELONGATED);
    v128.store(index << 2, weights, WEIGHTS);
    totals = f32x4.add(totals, v128.and(weights, i32x4.lt_s(indexes, i32x4.splat(end))));
    earlier = flags;
  }
  const scale = f32x4.div(f32x4.splat(1), f32x4.sqrt(sumOfLanes(totals)));
  for (let at = first << 2; at < end << 2; at += 16) v128.store(at, f32x4.mul(v128.load(at, WEIGHTS), scale), WEIGHTS);
}

function timesWhere(weights: v128, factorAt: usize, flags: v128, wanted: i32): v128 {
  const lacks = i32x4.eq(v128.and(flags, i32x4.splat(wanted)), i32x4.splat(0));
  return v128.bitselect(weights, f32x4.mul(weights, v128.load32_splat(factorAt)), lacks);
}

/** In every lane. */
function sumOfLanes(values: v128): v128 {
  const pairs = f32x4.add(values, v128.shuffle<i32>(values, values, 1, 0, 3, 2));
  return f32x4.add(pairs, v128.shuffle<i32>(pairs, pairs, 2, 3, 0, 1));
}
