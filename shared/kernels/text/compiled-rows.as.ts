// Scoring with the tables that shared/model/training/compile.ts makes. CompiledTables describes their rows.
import { BIGRAM_KEYS, CONTEXTS, EXTREME_LANES, IDS, PLACES, SUMS, WEIGHTS, WORD_PLACES } from "./layout";
import { fetchRows, locate, times } from "./tables.as";
import { startOf } from "./texts.as";

/** Sets each text's one of SUMS to the sum of its tokens' rows, each times its weight, and of its extremes'. */
export function sumCompiledRows(
  words: usize,
  idCount: i32,
  extremes: usize,
  blockCount: i32,
  bigrams: usize,
  step: f32,
  pairCount: i32,
  sumBytes: i32,
  firstText: i32,
  endText: i32,
): void {
  const start = startOf(firstText);
  const count = startOf(endText);
  for (let index = start; index < count; index += 4) {
    const contexts = i32x4.extend_low_i16x8_u(v128.load8x8_u(index, CONTEXTS));
    const rows = i32x4.add(times(contexts, idCount), v128.load(index << 2, IDS));
    // Past the last token lies what an earlier text left, which may be no row at all.
    const isToken = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - index));
    const offsets = times(v128.and(rows, isToken), 8 * pairCount + 2 * EXTREME_LANES * blockCount);
    v128.store(index << 2, i32x4.add(offsets, i32x4.splat(i32(words))), WORD_PLACES);
  }
  fetchRows(WORD_PLACES + 4 * start, count - start);
  locate(bigrams, BIGRAM_KEYS + 4 * start, count - start, 4 + 4 * pairCount);
  for (let text = firstText; text < endText; text++) {
    const first = startOf(text);
    const end = startOf(text + 1);
    for (let pair = 0, weights = extremes; pair < pairCount; pair++) {
      let sums = sumOfRows(first, end, PLACES - 4 * start, pair, step);
      for (let block = 0; block < blockCount; block++, weights += 16 * EXTREME_LANES) {
        sums = f32x4.add(sums, sumOfExtremes(first, end, 8 * pairCount + 2 * EXTREME_LANES * block, weights));
      }
      v128.store64_lane(sumBytes * text + 8 * pair, sums, 0, SUMS + 4);
    }
  }
}

function sumOfRows(first: i32, end: i32, bigramPlaces: usize, pair: i32, step: f32): v128 {
  let sums = f32x4.splat(0);
  let steps = sums;
  for (let at = first << 2; at < end << 2; at += 4) {
    const weight = v128.load32_splat(at, WEIGHTS);
    const row = load<i32>(bigramPlaces + at);
    const hasBigram = i32(load<i32>(row) === load<i32>(at, BIGRAM_KEYS)) & i32(at > first << 2);
    const bigram = f32x4.convert_i32x4_s(
      i32x4.extend_low_i16x8_s(i32x4.splat(load<i32>(row + 4 * pair, 4) & -hasBigram)),
    );
    sums = f32x4.add(sums, f32x4.mul(v128.load64_zero(load<i32>(at, WORD_PLACES) + 8 * pair), weight));
    steps = f32x4.add(steps, f32x4.mul(bigram, weight));
  }
  return f32x4.add(sums, f32x4.mul(steps, f32x4.splat(step)));
}

/** What the highest and the lowest scores in the block at `offset` of the tokens' rows add. */
function sumOfExtremes(first: i32, end: i32, offset: i32, weights: usize): v128 {
  let high = i16x8.splat(0);
  let low = high;
  for (let at = first << 2; at < end << 2; at += 4) {
    const scores = v128.load64_zero(load<i32>(at, WORD_PLACES) + offset);
    high = i16x8.max_s(high, scores);
    low = i16x8.min_s(low, scores);
  }
  const sums = f32x4.add(timesPairs(high, weights), timesPairs(low, weights + 8 * EXTREME_LANES));
  return f32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
}

/** Four scores, each times its pair of weights. The two halves of the result are still to be added. */
function timesPairs(scores: v128, weights: usize): v128 {
  const four = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(scores));
  return f32x4.add(
    f32x4.mul(v128.shuffle<i32>(four, four, 0, 0, 1, 1), v128.load(weights)),
    f32x4.mul(v128.shuffle<i32>(four, four, 2, 2, 3, 3), v128.load(weights, 16)),
  );
}
