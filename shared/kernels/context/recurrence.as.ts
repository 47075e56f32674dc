// The context layer. Training, scoring and explaining all run it from here. For each lane and word:
//   state = gate * state + input        output = max(0, state + offset)
// `places` holds the address of each word's row, and `size` is a row's length in bytes.
import { GATE_BITS, INPUT_BITS, POOLS, RANGE } from "./layout";

const WHOLE: f32 = 2147483648;
/** States are left in the units of a row's integers, which saves two products for each word. */
const UNIT: f32 = f32(RANGE) / WHOLE;

// A field is read with the fields below it as its last digits. That is noise within its rounding, and saves masking.
function gateOf(fields: v128): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(fields), f32x4.splat(1 / WHOLE));
}

function inputOf(fields: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shl(fields, GATE_BITS));
}

function offsetOf(fields: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shl(fields, GATE_BITS + INPUT_BITS));
}

function advance(state: v128, fields: v128): v128 {
  return f32x4.add(f32x4.mul(gateOf(fields), state), inputOf(fields));
}

// Floats above zero are in the same order as their bits, and an integer maximum is one instruction.
function outputOf(state: v128, fields: v128): v128 {
  return i32x4.max_s(f32x4.add(state, offsetOf(fields)), i32x4.splat(0));
}

function sumScaleOf(count: i32): f32 {
  return 1 / sqrt<f32>(f32(max(count, 1)));
}

/** Writes the POOLS of a run of words to `pooled`. */
export function pool(places: usize, count: i32, size: usize, pooled: usize): void {
  const half = size >> 1;
  const end = places + 4 * count;
  const unit = f32x4.splat(UNIT);
  const sumUnit = f32x4.splat(UNIT * sumScaleOf(count));
  // Four lanes of each direction at a time, so that one's latency hides the other's.
  for (let block: usize = 0; block < half; block += 16) {
    let ahead = f32x4.splat(0);
    let aheadHigh = ahead;
    let aheadSum = ahead;
    let back = ahead;
    let backHigh = ahead;
    let backSum = ahead;
    const backBlock = half + block;
    for (let first = places, last = end - 4; first < end; first += 4, last -= 4) {
      const aheadFields = v128.load(load<u32>(first) + block);
      const backFields = v128.load(load<u32>(last) + backBlock);
      ahead = advance(ahead, aheadFields);
      back = advance(back, backFields);
      const aheadOutput = outputOf(ahead, aheadFields);
      const backOutput = outputOf(back, backFields);
      aheadHigh = i32x4.max_s(aheadHigh, aheadOutput);
      backHigh = i32x4.max_s(backHigh, backOutput);
      aheadSum = f32x4.add(aheadSum, aheadOutput);
      backSum = f32x4.add(backSum, backOutput);
    }
    const at = pooled + block;
    v128.store(at, f32x4.mul(aheadHigh, unit));
    v128.store(at + half, f32x4.mul(backHigh, unit));
    v128.store(at + size, f32x4.mul(aheadSum, sumUnit));
    v128.store(at + size + half, f32x4.mul(backSum, sumUnit));
    v128.store(at + 2 * size, f32x4.mul(ahead, unit));
    v128.store(at + 2 * size + half, f32x4.mul(back, unit));
  }
}

/**
 * Takes the gradient of the pooled values back to the words. `states` has room for four floats a word.
 * For training, `bookedCount` is 0, and each word's address in `results` has its FIELDS' gradients added to it.
 * For booking, there are that many gradients end to end, and the address has eight floats for each: the first four sum
 * what the word's input and offset add through its own output, and the rest what its input adds through others'.
 */
export function unpool(
  places: usize,
  count: i32,
  size: usize,
  gradient: usize,
  states: usize,
  results: usize,
  bookedCount: i32,
): void {
  const zero = f32x4.splat(0);
  const unit = f32x4.splat(UNIT);
  for (let block: usize = 0; block < size; block += 16) {
    const step = block < size >> 1 ? 4 : -4;
    let at = step > 0 ? 0 : 4 * count - 4;
    let state = zero;
    let high = zero;
    let winners = i32x4.splat(-1);
    for (let nth = 0; nth < count; nth++, at += step) {
      const fields = v128.load(load<u32>(places + at) + block);
      v128.store(states + 16 * nth, state);
      state = advance(state, fields);
      const output = outputOf(state, fields);
      winners = v128.bitselect(i32x4.splat(nth), winners, i32x4.gt_s(output, high));
      high = i32x4.max_s(high, output);
    }
    const lastAt = at;
    const lastState = state;
    for (let k = 0; k < max(bookedCount, 1); k++) {
      const ofPools = gradient + k * POOLS * size + block;
      const ofHigh = v128.load(ofPools);
      const ofSum = f32x4.mul(v128.load(ofPools + size), f32x4.splat(sumScaleOf(count)));
      let ofLater = v128.load(ofPools + 2 * size);
      at = lastAt;
      state = lastState;
      for (let nth = count - 1; nth >= 0; nth--) {
        at -= step;
        const fields = v128.load(load<u32>(places + at) + block);
        const isActive = i32x4.gt_s(outputOf(state, fields), zero);
        const ofOutput = v128.and(f32x4.add(ofSum, v128.and(ofHigh, i32x4.eq(winners, i32x4.splat(nth)))), isActive);
        const ofState = f32x4.add(ofLater, ofOutput);
        const result = load<u32>(results + at) + 32 * k;
        state = v128.load(states + 16 * nth);
        if (bookedCount > 0) {
          addProduct(result, ofOutput, f32x4.mul(f32x4.add(inputOf(fields), offsetOf(fields)), unit));
          addProduct(result + 16, ofLater, f32x4.mul(inputOf(fields), unit));
        } else {
          addProduct(result + block, ofState, f32x4.mul(state, unit));
          addProduct(result + size + block, ofState, f32x4.splat(1));
          addProduct(result + 2 * size + block, ofOutput, f32x4.splat(1));
        }
        ofLater = f32x4.mul(ofState, gateOf(fields));
      }
    }
  }
}

function addProduct(to: usize, left: v128, right: v128): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(left, right)));
}

/** Sets each of `count` logits to the product of `size` bytes of features with its own weights. */
export function readOut(features: usize, size: usize, weights: usize, count: i32, logits: usize): void {
  for (let k = 0; k < count; k++, weights += size) {
    let even = f32x4.splat(0);
    let odd = even;
    for (let at: usize = 0; at < size; at += 32) {
      even = f32x4.add(even, f32x4.mul(v128.load(features + at), v128.load(weights + at)));
      odd = f32x4.add(odd, f32x4.mul(v128.load(features + at, 16), v128.load(weights + at, 16)));
    }
    const four = f32x4.add(even, odd);
    const two = f32x4.add(four, v128.shuffle<i32>(four, four, 2, 3, 0, 1));
    store<f32>(logits + 4 * k, f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1));
  }
}
