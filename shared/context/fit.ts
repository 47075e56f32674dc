import type { Resources } from "../features/resources.ts";
import { Random } from "../learn/random.ts";
import type { Layer } from "./layer.ts";
import { type Lesson, type Noise, Trainer } from "./trainer.ts";
import type { Rates } from "./weights.ts";

export interface Schedule {
  /** How many times the lessons are gone through. */
  readonly passes: number;
  readonly batchSize: number;
  /** The learning rates at their highest. */
  readonly rates: Rates;
  /** The share of each weight that a step takes off, for each unit of the network's rate. */
  readonly decay: number;
  readonly noise: Noise;
}

/** The rates rise for this share of the training, and then fall to nothing. */
const WARM_UP = 0.1;
/** A batch of long texts ends early, which bounds the memory. */
const BATCH_TOKENS = 2 ** 14;
/** What each step keeps of the running means and squares of the `descend` kernel. */
const [MEAN_KEPT, SQUARE_KEPT] = [0.9, 0.995];

/** The layer after it has learned the lessons. The same arguments give the same bits. */
export function fit(
  layer: Layer,
  resources: Resources,
  lessons: readonly Lesson[],
  schedule: Schedule,
  seed: number,
  onProgress?: (share: number) => void,
): Layer {
  const { passes, batchSize, rates, decay, noise } = schedule;
  const longest = lessons.reduce((most, { ids }) => Math.max(most, ids.length), 0);
  const trainer = new Trainer(layer, resources, BATCH_TOKENS + longest);
  const [random, order] = [new Random(seed), Int32Array.from(lessons.keys())];
  const total = Math.ceil(passes * lessons.length);
  for (let done = 0, step = 1; done < total; step++) {
    onProgress?.(done / total);
    const batch: Lesson[] = [];
    for (let tokens = 0; done < total && batch.length < batchSize && tokens < BATCH_TOKENS; done++) {
      if (done % order.length === 0) random.shuffle(order);
      batch.push(lessons[order[done % order.length]]);
      tokens += batch[batch.length - 1].ids.length;
    }
    trainer.differentiate(batch, noise, random);
    const share = (done - batch.length / 2) / total;
    const level = Math.min(share / WARM_UP, (1 - share) / (1 - WARM_UP));
    const factor = (level * Math.sqrt(1 - SQUARE_KEPT ** step)) / (1 - MEAN_KEPT ** step);
    const [network, own, bare, readout] = [rates.network, rates.own, rates.bare, rates.readout].map(
      (rate) => factor * rate,
    );
    trainer.descend({ network, own, bare, readout }, 1 - level * rates.network * decay);
  }
  return trainer.current;
}
