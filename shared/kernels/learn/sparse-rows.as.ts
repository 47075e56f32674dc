// AssemblyScript: one SIMD lane for each class, so that a pass over a row serves four of them.
// An entry is a 32-bit column and a 32-bit value. A column's weights take `stride` bytes, a multiple of sixteen.

/** Writes the products of the entries from `start` to `end` with each lane's weights to `lanes`. */
export function multiplyRow(start: usize, end: usize, weights: usize, stride: u32, lanes: usize): void {
  // Rows come in random order, so all of one's cache lines are first asked for at once.
  let touched = 0;
  for (let line = start; line < end; line += 64) touched |= load<i32>(line);
  store<i32>(lanes, touched);
  for (let block: u32 = 0; block < stride; block += 16) {
    const four = weights + block;
    let even = f32x4.splat(0);
    let odd = even;
    let entry = start;
    for (; entry + 24 < end; entry += 32) {
      even = f32x4.add(even, f32x4.add(product(entry, four, stride), product(entry + 8, four, stride)));
      odd = f32x4.add(odd, f32x4.add(product(entry + 16, four, stride), product(entry + 24, four, stride)));
    }
    for (; entry < end; entry += 8) even = f32x4.add(even, product(entry, four, stride));
    v128.store(lanes + block, f32x4.add(even, odd));
  }
}

/** Adds the entries to each lane's weights, times that lane's factor in `lanes`. */
export function addRow(start: usize, end: usize, weights: usize, stride: u32, lanes: usize): void {
  for (let block: u32 = 0; block < stride; block += 16) {
    const factors = v128.load(lanes + block);
    if (!v128.any_true(factors)) continue;
    for (let entry = start; entry < end; entry += 8) {
      const column = weights + block + load<u32>(entry) * stride;
      v128.store(column, f32x4.add(v128.load(column), f32x4.mul(v128.load32_splat(entry, 4), factors)));
    }
  }
}

function product(entry: usize, weights: usize, stride: u32): v128 {
  return f32x4.mul(v128.load32_splat(entry, 4), v128.load(weights + load<u32>(entry) * stride));
}
