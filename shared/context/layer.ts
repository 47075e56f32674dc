import { POOLS } from "../kernels/context/layout.ts";
import type { Random } from "../learn/random.ts";
import { resized } from "../tables/grow.ts";
import type { Arena } from "./arena.ts";
import { type Network, randomWeights } from "./network.ts";

/** A classifier on the recurrence: the network that makes the words' rows, and the weights that read their pools out. */
export interface Layer {
  readonly network: Network;
  readonly classCount: number;
  /** For each class, a weight for each pooled value of each part. */
  readonly readout: Float32Array;
  /** For each of a passage's `given` numbers, a weight for each class. */
  readonly direct: Float32Array;
}

/** What a layer reads. */
export interface Passage {
  readonly ids: Int32Array;
  /** The index of a word that the answer is about. The runs up to it and from it on are then pooled too. */
  readonly focus?: number;
  /** Numbers that act on the logits directly. The first is 1, for the bias. */
  readonly given: ArrayLike<number>;
}

export const BIAS_ALONE = [1];

/** How many runs of words are pooled. */
export const PARTS = { whole: 1, focused: 3 };

/** A layer that has yet to learn what the network's rows mean. Its passages have that many `parts`. */
export function newLayer(network: Network, classCount: number, random: Random, parts = PARTS.whole): Layer {
  const width = parts * POOLS * network.lanes;
  const readout = randomWeights(classCount * width, 0.3 / Math.sqrt(width), random);
  return { network, classCount, readout, direct: new Float32Array(classCount) };
}

/** The same layer, for passages with that many `given` numbers. A new one starts with no weight. */
export function withGiven(layer: Layer, count: number): Layer {
  return { ...layer, direct: resized(layer.direct, count * layer.classCount) };
}

/** Takes a passage whose rows have been made to its logits, and their gradient back to the rows. */
export class Readout {
  /** How many values are pooled. */
  readonly width: number;
  readonly pooledAt: number;
  readonly weightsAt: number;
  readonly directAt: number;
  private readonly logitsAt: number;
  private readonly logits: Float64Array;
  private readonly rowBytes: number;
  private readonly arena: Arena;

  constructor({ network, classCount, readout, direct }: Layer, arena: Arena) {
    this.arena = arena;
    this.rowBytes = 4 * network.lanes;
    this.width = readout.length / classCount;
    this.logits = new Float64Array(classCount);
    this.pooledAt = arena.reserve(this.width);
    this.logitsAt = arena.reserve(classCount);
    this.weightsAt = arena.place(readout);
    this.directAt = arena.place(direct);
  }

  /** `placesAt` holds the address of each of the passage's rows. */
  pool(passage: Passage, placesAt: number): void {
    const { arena, rowBytes, pooledAt } = this;
    this.eachPart(passage, (first, count, offset) =>
      arena.kernels.pool(placesAt + 4 * first, count, rowBytes, pooledAt + offset),
    );
  }

  /** Of the passage that was just pooled. The next call overwrites them. */
  logitsOf({ given }: Passage): Float64Array {
    const { arena, logits, logitsAt, directAt } = this;
    arena.kernels.readOut(this.pooledAt, 4 * this.width, this.weightsAt, logits.length, logitsAt);
    for (let k = 0; k < logits.length; k++) {
      logits[k] = arena.floats[logitsAt / 4 + k];
      for (let nth = 0; nth < given.length; nth++)
        logits[k] += given[nth] * arena.floats[directAt / 4 + nth * logits.length + k];
    }
    return logits;
  }

  /** As the kernel of that name, for all the passage's parts. */
  unpool(passage: Passage, placesAt: number, gradientAt: number, statesAt: number, resultsAt: number): void {
    const { arena, rowBytes } = this;
    this.eachPart(passage, (first, count, offset) =>
      arena.kernels.unpool(
        placesAt + 4 * first,
        count,
        rowBytes,
        gradientAt + offset,
        statesAt,
        resultsAt + 4 * first,
        0,
      ),
    );
  }

  private eachPart({ ids, focus }: Passage, take: (first: number, count: number, offset: number) => void): void {
    take(0, ids.length, 0);
    if (focus === undefined) return;
    take(0, focus + 1, POOLS * this.rowBytes);
    take(focus, ids.length - focus, 2 * POOLS * this.rowBytes);
  }
}
