import { BIAS_ALONE, type Layer } from "../../context/layer.ts";
import { LayerRunner } from "../../context/layer-runner.ts";
import type { Lesson } from "../../context/trainer.ts";
import type { Resources } from "../../features/resources.ts";
import type { Example } from "../../labels.ts";
import { softmax } from "../../learn/calibration.ts";
import type { Random } from "../../learn/random.ts";

/** Makes the function that says what a row is given: the bias, and a bias of its source's own. */
export function biasesFor(examples: readonly Example[]): (source?: string) => readonly number[] {
  const sources = [...new Set(examples.flatMap(({ source }) => source ?? []))];
  const bySource = new Map(
    [undefined, ...sources].map((source) => [
      source,
      [...BIAS_ALONE, ...sources.map((each) => Number(each === source))],
    ]),
  );
  return (source) => bySource.get(source) as number[];
}

/** Makes the function that gives the probabilities that a layer has for some words now. */
function opinionsOf(layer: Layer, resources: Resources): (ids: Int32Array) => Float64Array {
  const runner = new LayerRunner(layer, resources);
  return (ids) => {
    const chances = runner.logitsOf({ ids, given: BIAS_ALONE }).slice();
    softmax(chances);
    return chances;
  };
}

/** Makes the function that says what to learn of a text of class k. The `absent` classes keep their probabilities. */
export function answerKey(
  layer: Layer,
  resources: Resources,
  absent: readonly number[],
): (ids: Int32Array, k: number) => ArrayLike<number> {
  if (absent.length === 0) {
    const certain = Array.from({ length: layer.classCount }, (_, k) =>
      new Float32Array(layer.classCount).fill(1, k, k + 1),
    );
    return (_, k) => certain[k];
  }
  const opinionOf = opinionsOf(layer, resources);
  return (ids, k) => {
    const chances = opinionOf(ids).map((chance, each) => (absent.includes(each) ? chance : 0));
    chances[k] = chances.reduce((left, chance) => left - chance, 1);
    return chances;
  };
}

const REHEARSAL = { perRow: 3, least: 1000, most: 30_000, weight: 2, longest: 20, words: 20_000 };
/** Flattens the top of Zipf's law, as in real text. */
const RANK_SHIFT = 3;

/**
 * Random runs of words, with the layer's present answers. Learned beside new rows, they keep it from forgetting the rest
 * of the language (Robins 1995), and no training text has to be stored.
 */
export function rehearsalFor(layer: Layer, resources: Resources, rowCount: number, random: Random): Lesson[] {
  const { perRow, least, most, weight, longest, words } = REHEARSAL;
  const opinionOf = opinionsOf(layer, resources);
  const span = (Math.min(words, resources.vocabulary.size) + RANK_SHIFT - 1) / RANK_SHIFT;
  const drawWord = (): number => Math.floor(RANK_SHIFT * (span ** random.fraction() - 1)) + 1;
  return Array.from({ length: Math.min(most, Math.max(least, perRow * rowCount)) }, () => {
    const ids = Int32Array.from({ length: 1 + random.below(longest) }, drawWord);
    return { ids, given: BIAS_ALONE, chances: opinionOf(ids), weight };
  });
}
