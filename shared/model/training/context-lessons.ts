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

const REHEARSAL = { perRow: 2, least: 1000, most: 30_000, longest: 20, words: 20_000 };
/** Flattens the top of Zipf's law, as in real text. */
const RANK_SHIFT = 3;

/**
 * Random runs of words, with the layer's present answers. Learned beside new rows, they keep it from forgetting the rest
 * of the language (Robins 1995), and no training text has to be stored.
 */
export function rehearsalFor(layer: Layer, resources: Resources, rowCount: number, random: Random): Lesson[] {
  const { perRow, least, most, longest, words } = REHEARSAL;
  const runner = new LayerRunner(layer, resources);
  const span = (Math.min(words, resources.vocabulary.size) + RANK_SHIFT - 1) / RANK_SHIFT;
  const drawWord = (): number => Math.floor(RANK_SHIFT * (span ** random.fraction() - 1)) + 1;
  return Array.from({ length: Math.min(most, Math.max(least, perRow * rowCount)) }, () => {
    const ids = Int32Array.from({ length: 1 + random.below(longest) }, drawWord);
    const chances = runner.logitsOf({ ids, given: BIAS_ALONE }).slice();
    softmax(chances);
    return { ids, given: BIAS_ALONE, chances, weight: 1 };
  });
}
