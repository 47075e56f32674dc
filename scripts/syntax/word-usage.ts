import type { Resources, WordVectors } from "../../shared/features/resources.ts";
import { TextReader } from "../../shared/text/text-reader.ts";
import { ENDS_CLAUSE } from "../../shared/text/tokens.ts";

/** This many of the commonest words stand for themselves as neighbours. The rest stand for their usual tag. */
const COMMON_WORDS = 100;
const TAG_SLOTS = 32;
const SIDE = COMMON_WORDS + TAG_SLOTS;
// Where a word starts no clause: how often it has a capital, and how often not.
const CAPITALISED = 2 * SIDE;
const PLAIN = CAPITALISED + 1;
const WIDTH = PLAIN + 1;

/**
 * For each word that has a vector, by id: that vector, what stands to its left and right, and its use of capitals.
 * The vectors alone say more of a word's topic than of its grammar.
 */
export function wordUsage(
  resources: Resources,
  usualTags: Map<number, number>,
  texts: readonly string[],
): Float32Array[] {
  const { dimensions, step, values } = resources.vectors as WordVectors;
  const wordCount = values.length / dimensions;
  const slots = Uint8Array.from({ length: resources.vocabulary.size }, (_, id) =>
    id > 0 && id < COMMON_WORDS ? id : COMMON_WORDS + (usualTags.get(id) ?? TAG_SLOTS - 1),
  );
  const counts = new Float32Array(wordCount * WIDTH);
  const reader = new TextReader(resources.language, resources.vocabulary);
  for (const text of texts) {
    reader.tokenizer.tokenize(text);
    const { ownCount, ids, flags, memory, starts } = reader.analyse();
    const { input } = memory;
    for (let index = 0; index < ownCount; index++) {
      if (ids[index] >= wordCount) continue;
      const row = ids[index] * WIDTH;
      counts[row + (index > 0 ? slots[ids[index - 1]] : 0)]++;
      counts[row + SIDE + (index + 1 < ownCount ? slots[ids[index + 1]] : 0)]++;
      if (index > 0 && !(flags[index - 1] & ENDS_CLAUSE))
        counts[row + (input[starts[index]] <= 0x5a ? CAPITALISED : PLAIN)]++;
    }
  }
  return Array.from({ length: wordCount }, (_, id) => {
    const usage = new Float32Array(WIDTH + dimensions);
    for (const [start, end] of [
      [0, SIDE],
      [SIDE, CAPITALISED],
      [CAPITALISED, WIDTH],
    ]) {
      const part = counts.subarray(id * WIDTH + start, id * WIDTH + end);
      const total = part.reduce((sum, count) => sum + count, 1);
      usage.set(
        part.map((count) => Math.sqrt(count / total)),
        start,
      );
    }
    for (let axis = 0; axis < dimensions; axis++) usage[WIDTH + axis] = values[id * dimensions + axis] * step;
    return usage;
  });
}
