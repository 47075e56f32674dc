// Look-ups in the tables of shared/tables/perfect-table.ts.
// A table here is four numbers: where its seeds are, their count less one, where its cells are, and its rows.
import { PLACES, SUMS } from "./layout";

export function times(values: v128, factor: i32): v128 {
  return i32x4.mul(values, i32x4.splat(factor));
}

function bucketsOf(keys: v128, mask: i32): v128 {
  return v128.and(v128.xor(keys, i32x4.shr_u(keys, 16)), i32x4.splat(mask));
}

/** Each seed picks a function from the multiply-add-shift family, so any two keys soon part. */
function rowsOf(keys: v128, seeds: v128, rowCount: i32): v128 {
  const one = i32x4.splat(1);
  const factors = v128.or(times(i32x4.add(seeds, one), 0x9e3779b1), one);
  const mixed = i32x4.shr_u(i32x4.add(i32x4.mul(keys, factors), times(seeds, 0x85ebca6b)), 1);
  const range = i32x4.splat(2 * rowCount);
  const low = i64x2.extmul_low_i32x4_u(mixed, range);
  return i32x4.add(v128.shuffle<i32>(low, i64x2.extmul_high_i32x4_u(mixed, range), 1, 3, 5, 7), one);
}

export function bucketOf(key: i32, mask: i32): i32 {
  return i32x4.extract_lane(bucketsOf(i32x4.splat(key), mask), 0);
}

export function rowOf(key: i32, seed: i32, rowCount: i32): i32 {
  return i32x4.extract_lane(rowsOf(i32x4.splat(key), i32x4.splat(seed), rowCount), 0);
}

/** Writes the address of each key's row to PLACES. */
export function locate(table: usize, keys: usize, count: i32, rowBytes: i32): void {
  const seeds = load<i32>(table);
  const mask = load<i32>(table, 4);
  const cells = load<i32>(table, 8);
  const rowCount = load<i32>(table, 12);
  // Four at a step. Whatever lies past the last key is some key too, and has a row.
  for (let at = 0; at < 4 * count; at += 16) {
    const four = v128.load(keys + at);
    const addresses = i32x4.add(i32x4.shl(bucketsOf(four, mask), 1), i32x4.splat(seeds));
    let found = i32x4.splat(load<u16>(i32x4.extract_lane(addresses, 0)));
    found = i32x4.replace_lane(found, 1, load<u16>(i32x4.extract_lane(addresses, 1)));
    found = i32x4.replace_lane(found, 2, load<u16>(i32x4.extract_lane(addresses, 2)));
    found = i32x4.replace_lane(found, 3, load<u16>(i32x4.extract_lane(addresses, 3)));
    v128.store(at, i32x4.add(times(rowsOf(four, found, rowCount), rowBytes), i32x4.splat(cells)), PLACES);
  }
  fetchRows(PLACES, count);
}

/**
 * Brings rows into the cache. WebAssembly has no prefetch, but a loop that does next to nothing with what it loads
 * lets all the misses overlap, where a busier one stalls.
 */
export function fetchRows(places: usize, count: i32): void {
  let touched = 0;
  let at = places;
  for (; at < places + 4 * count; at += 16) {
    touched |= load<i32>(load<i32>(at)) | load<i32>(load<i32>(at, 4));
    touched |= load<i32>(load<i32>(at, 8)) | load<i32>(load<i32>(at, 12));
  }
  store<i32>(at, touched);
}

/** The one integer of a row, or 0 if the row is another key's. */
export function valueAt(row: usize, key: i32): i32 {
  return load<i32>(row, 4) & -i32(load<i32>(row) === key);
}

/** For rows of one integer: one key's value. */
export function valueByKey(table: usize, key: i32): i32 {
  const seed = load<u16>(load<i32>(table) + 2 * bucketOf(key, load<i32>(table, 4)));
  return valueAt(load<i32>(table, 8) + 8 * rowOf(key, seed, load<i32>(table, 12)), key);
}

/** For rows of one integer: replaces each key with its value. */
export function replaceKeys(table: usize, keys: usize, count: i32): void {
  locate(table, keys, count, 8);
  for (let at = 0; at < 4 * count; at += 4) store<i32>(keys + at, valueAt(load<i32>(at, PLACES), load<i32>(keys + at)));
}

/** For rows of floats, in blocks of four with the key: adds each key's row, times its amount, to its one of SUMS. */
export function addRows(table: usize, rowBytes: i32, keys: usize, amounts: usize, sums: usize, count: i32): void {
  locate(table, keys, count, rowBytes);
  // A key is no weight.
  let lanes = i32x4(0, -1, -1, -1);
  for (let block = 0; block < rowBytes; block += 16, lanes = i32x4.splat(-1)) {
    for (let at = 0; at < 4 * count; ) {
      const sum = load<i32>(sums + at);
      let total = v128.load(rowBytes * sum + block, SUMS);
      for (; at < 4 * count && load<i32>(sums + at) === sum; at += 4) {
        const row = load<i32>(at, PLACES);
        const isMatch = i32x4.eq(v128.load32_splat(row), v128.load32_splat(keys + at));
        const weights = v128.and(v128.load(row + block), v128.and(isMatch, lanes));
        total = f32x4.add(total, f32x4.mul(weights, v128.load32_splat(amounts + at)));
      }
      v128.store(rowBytes * sum + block, total, SUMS);
    }
  }
}
