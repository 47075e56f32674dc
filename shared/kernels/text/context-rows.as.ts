// Scoring with the rows of the context layer.
import { POOLS } from "../context/layout";
import { pool, readOut } from "../context/recurrence.as";
import { IDS, WORD_PLACES } from "./layout";
import { startOf } from "./texts.as";

/** Writes each text's logits to `logits`, and leaves the address of each token's row in WORD_PLACES. */
export function poolTexts(
  rows: usize,
  size: i32,
  weights: usize,
  classCount: i32,
  pooled: usize,
  logits: usize,
  firstText: i32,
  endText: i32,
): void {
  const end = startOf(endText) << 2;
  // Each half of a row is asked for first, so that the cache misses overlap.
  let touched = 0;
  for (let at = startOf(firstText) << 2; at < end; at += 4) {
    const row = rows + size * load<i32>(at, IDS);
    store<u32>(at, row, WORD_PLACES);
    touched |= load<i32>(row) | load<i32>(row + (size >> 1));
  }
  store<i32>(pooled, touched);
  for (let text = firstText; text < endText; text++) {
    pool(WORD_PLACES + 4 * startOf(text), startOf(text + 1) - startOf(text), size, pooled);
    readOut(pooled, POOLS * size, weights, classCount, logits + 4 * classCount * text);
  }
}
