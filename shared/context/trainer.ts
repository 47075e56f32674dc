import type { Resources } from "../features/resources.ts";
import { FIELDS } from "../kernels/context/layout.ts";
import { softmax } from "../learn/calibration.ts";
import type { Random } from "../learn/random.ts";
import { UNKNOWN } from "../text/vocabulary.ts";
import { Arena } from "./arena.ts";
import { type Layer, type Passage, Readout } from "./layer.ts";
import { RowLearner } from "./row-learner.ts";
import { RowMaker } from "./row-maker.ts";
import { type Rates, Weights } from "./weights.ts";

/** A passage with the answer to learn. */
export interface Lesson extends Passage {
  /** Each class's probability. */
  readonly chances: ArrayLike<number>;
  readonly weight: number;
}

/** The shares that training hides: of the words, and of each layer's values. */
export interface Noise {
  readonly words: number;
  readonly inputs: number;
  readonly hidden: number;
  readonly pooled: number;
}

const UNMET = -1;
const SEEDS = 2 ** 31;

/** Lowers a layer's weighted log loss, a batch at a time. The network runs once for each distinct word of a batch. */
export class Trainer {
  readonly arena = new Arena();
  readonly learner: RowLearner;
  readonly readoutWeights: Weights;
  readonly directWeights: Weights;
  private readonly layer: Layer;
  private readonly maker: RowMaker;
  private readonly readout: Readout;
  private readonly at: Readonly<Record<"rows" | "places" | "results" | "states" | "gradient", number>>;
  /** The batch's distinct words, and by id each one's index among them. */
  private readonly words: Int32Array;
  private readonly indexes: Int32Array;
  private wordCount = 0;

  /** A batch may have `mostTokens`. */
  constructor(layer: Layer, resources: Resources, mostTokens: number) {
    const { arena } = this;
    const mostWords = Math.min(mostTokens, resources.vocabulary.size);
    this.layer = layer;
    this.maker = new RowMaker(layer.network, resources, arena, mostWords);
    this.learner = new RowLearner(this.maker);
    this.readout = new Readout(layer, arena);
    this.readoutWeights = new Weights(arena, this.readout.weightsAt, layer.readout.length);
    this.directWeights = new Weights(arena, this.readout.directAt, layer.direct.length);
    this.words = new Int32Array(mostWords);
    this.indexes = new Int32Array(resources.vocabulary.size).fill(UNMET);
    this.at = {
      rows: arena.reserve(mostWords * layer.network.lanes),
      places: arena.reserve(mostTokens),
      results: arena.reserve(mostTokens),
      states: arena.reserve(4 * mostTokens),
      gradient: arena.reserve(this.readout.width),
    };
  }

  /** Sets every weight's gradient, and returns the loss. Both are sums over the batch. */
  differentiate(batch: readonly Lesson[], noise: Noise, random: Random): number {
    this.place(batch, noise.words, random);
    const dropout = { ...noise, seed: random.below(SEEDS) };
    this.maker.make(this.words.subarray(0, this.wordCount), this.at.rows, dropout);
    for (const { gradientAt, count } of [this.readoutWeights, this.directWeights])
      this.arena.floatsAt(gradientAt, count).fill(0);
    let [loss, offset] = [0, 0];
    for (const lesson of batch) {
      loss += this.learn(lesson, offset, noise.pooled, random.below(SEEDS));
      offset += 4 * lesson.ids.length;
    }
    this.learner.differentiate(this.wordCount, dropout);
    return loss;
  }

  /** The weights are first multiplied by `kept`. */
  descend(rates: Rates, kept: number): void {
    this.learner.descend(this.words.subarray(0, this.wordCount), rates, kept);
    this.readoutWeights.descend(rates.readout, kept);
    this.directWeights.descend(rates.readout, 1);
  }

  /** The layer as training has left it. */
  get current(): Layer {
    const [readout, direct] = [this.readoutWeights, this.directWeights].map(({ at, count }) =>
      this.arena.floatsAt(at, count).slice(),
    );
    return { ...this.layer, network: this.maker.current, readout, direct };
  }

  /** Lists the batch's distinct words, and points each token at its word's row and at that row's gradient. */
  private place(batch: readonly Lesson[], dropped: number, random: Random): void {
    const { words, indexes, at, maker } = this;
    const { integers } = this.arena;
    const rowBytes = 4 * maker.network.lanes;
    while (this.wordCount > 0) indexes[words[--this.wordCount]] = UNMET;
    let token = 0;
    for (const { ids, focus } of batch) {
      for (let index = 0; index < ids.length; index++, token++) {
        const id = random.fraction() < dropped && index !== focus ? UNKNOWN : maker.readAs(ids[index]);
        if (indexes[id] === UNMET) {
          indexes[id] = this.wordCount;
          words[this.wordCount++] = id;
        }
        integers[at.places / 4 + token] = at.rows + rowBytes * indexes[id];
        integers[at.results / 4 + token] = this.learner.fieldsAt + FIELDS * rowBytes * indexes[id];
      }
    }
  }

  /** `offset` is that of the lesson's first token among the places. */
  private learn(lesson: Lesson, offset: number, dropped: number, seed: number): number {
    const { readout, readoutWeights, directWeights, at } = this;
    const { kernels, floats } = this.arena;
    const { chances, weight, given } = lesson;
    const size = 4 * readout.width;
    readout.pool(lesson, at.places + offset);
    kernels.drop(readout.pooledAt, size, dropped, seed);
    const probabilities = readout.logitsOf(lesson);
    softmax(probabilities);
    floats.fill(0, at.gradient / 4, (at.gradient + size) / 4);
    let loss = 0;
    for (let k = 0; k < probabilities.length; k++) {
      if (chances[k] > 0) loss -= weight * chances[k] * Math.log(probabilities[k]);
      const error = weight * (probabilities[k] - chances[k]);
      kernels.addTimes(readout.pooledAt, error, readoutWeights.gradientAt + k * size, size);
      kernels.addTimes(readoutWeights.at + k * size, error, at.gradient, size);
      for (let nth = 0; nth < given.length; nth++)
        floats[directWeights.gradientAt / 4 + nth * probabilities.length + k] += error * given[nth];
    }
    kernels.drop(at.gradient, size, dropped, seed);
    readout.unpool(lesson, at.places + offset, at.gradient, at.states, at.results + offset);
    return loss;
  }
}
