import type { Resources } from "../features/resources.ts";
import { FIELDS } from "../kernels/context/layout.ts";
import type { Random } from "../learn/random.ts";
import { WordInputs } from "./word-inputs.ts";

/** How many numbers a common word learns for itself, beside the inputs that it is given. */
export const OWN_WIDTH = 32;
/** A row is then two cache lines. Twice as many lanes gained a tenth of a point. */
const LANES = 32;
const HIDDEN = 160;

/** The function from a word to its row: one hidden layer over the word's own numbers and its inputs. */
export interface Network {
  /** A multiple of eight. */
  readonly lanes: number;
  /** A multiple of eight. The first unit is always 1. */
  readonly hidden: number;
  readonly inputs: readonly string[];
  /** A row of `hidden` weights for each of a word's own numbers, and then for each input. */
  readonly first: Float32Array;
  /** A row of FIELDS times `lanes` weights for each hidden unit. */
  readonly second: Float32Array;
  /** The hashes of the words that have numbers of their own. Unlike ids, they outlast a change of vocabulary. */
  readonly words: Int32Array;
  readonly own: Float32Array;
}

export function randomWeights(count: number, deviation: number, random: Random): Float32Array {
  return Float32Array.from({ length: count }, () => (2 * random.fraction() - 1) * Math.sqrt(3) * deviation);
}

export function newNetwork(resources: Resources, random: Random, lanes = LANES, hidden = HIDDEN): Network {
  const inputs = new WordInputs(resources).names;
  const first = randomWeights((OWN_WIDTH + inputs.length) * hidden, 1 / Math.sqrt(OWN_WIDTH + inputs.length), random);
  const second = randomWeights(hidden * FIELDS * lanes, 0.5 / Math.sqrt(hidden), random);
  // The gates start spread from short memories to long ones.
  for (let lane = 0; lane < lanes; lane++) second[lane] = 3 * random.fraction();
  return { lanes, hidden, inputs, first, second, words: new Int32Array(0), own: new Float32Array(0) };
}

/** The same function, on other inputs. One that it has not met gets no weight. */
export function withInputs(network: Network, inputs: readonly string[]): Network {
  const { hidden } = network;
  const first = new Float32Array((OWN_WIDTH + inputs.length) * hidden);
  first.set(network.first.subarray(0, OWN_WIDTH * hidden));
  for (const [at, name] of inputs.entries()) {
    const row = OWN_WIDTH + network.inputs.indexOf(name);
    if (row >= OWN_WIDTH)
      first.set(network.first.subarray(row * hidden, (row + 1) * hidden), (OWN_WIDTH + at) * hidden);
  }
  return { ...network, inputs, first };
}
