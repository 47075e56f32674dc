import { InputError, option } from "../errors.ts";
import type { Model } from "../model/model.ts";

export interface SampleSettings {
  /** How many posts to draw. */
  readonly size?: number;
  /** The same seed draws the same posts. */
  readonly seed?: number;
  /** Draws posts that the model is unsure of. They are for training, and do not stand for the rest. */
  readonly uncertain?: boolean;
}

export const DEFAULT_SIZE = 300;
/** A sample is held in memory. */
export const LARGEST_SIZE = 100_000;
const LARGEST_SEED = 2 ** 30;

/** Fills in the defaults. */
export function checkSampleSettings(
  { size = DEFAULT_SIZE, seed = 1, uncertain = false }: SampleSettings,
  model?: Model,
): Required<SampleSettings> {
  requireWhole("size", size, 1, LARGEST_SIZE);
  requireWhole("seed", seed, 0, LARGEST_SEED);
  if (uncertain && model?.scoresPhrases)
    throw new InputError(`A sample holds whole posts, and this model scores phrases. Give another ${option("model")}.`);
  return { size, seed, uncertain };
}

function requireWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError(`The sample's ${option(name)} must be a whole number from ${least} to ${most}, not ${value}.`);
}
