import { fit, type Schedule } from "../../shared/context/fit.ts";
import { BIAS_ALONE, type Layer, newLayer, withGiven } from "../../shared/context/layer.ts";
import { LayerRunner } from "../../shared/context/layer-runner.ts";
import { newNetwork } from "../../shared/context/network.ts";
import type { Lesson } from "../../shared/context/trainer.ts";
import type { Resources } from "../../shared/features/resources.ts";
import { type Example, LABELS } from "../../shared/labels.ts";
import { softmax } from "../../shared/learn/calibration.ts";
import { Random } from "../../shared/learn/random.ts";
import type { Model } from "../../shared/model/model.ts";
import { trainModel } from "../../shared/model/training/train.ts";
import type { Progress } from "../../shared/progress.ts";
import { idReader, lessonsOf } from "./lessons.ts";

/** Together they are half a point or more better than any one of them. A third layer adds nothing. */
export interface Teachers {
  readonly layers: readonly Layer[];
  readonly linear: Model;
}

const SEEDS = [1, 2];
/** No word has numbers of its own, since with so few labels they only overfit. */
const SCHEDULE: Schedule = {
  passes: 4,
  batchSize: 256,
  rates: { network: 0.004, own: 0, bare: 0, readout: 0.004 },
  decay: 0.05,
  noise: { words: 0.05, inputs: 0.05, hidden: 0.05, pooled: 0 },
};
/** A last, gentle pass over SemEval's rows alone brings a layer nearer to how people label tweets. */
const FINISH: Schedule = { ...SCHEDULE, passes: 1, rates: { network: 0.0004, own: 0, bare: 0, readout: 0.0004 } };
/** Cross-validation within the training topics prefers a larger C than data on other topics does. */
const LINEAR = { recipe: "fast", language: "en", loss: "logistic", cost: 0.12, folds: 2 } as const;

export async function trainTeachers(
  examples: readonly Example[],
  resources: Resources,
  onProgress: Progress,
): Promise<Teachers> {
  const lessons = lessonsOf(examples, resources);
  const semeval = lessons.filter(({ source }) => source === undefined);
  const layers = SEEDS.map((seed) => {
    const random = new Random(seed);
    const layer = withGiven(newLayer(newNetwork(resources, random), LABELS.length, random), lessons[0].given.length);
    const fitted = fit(layer, resources, lessons, SCHEDULE, seed, (share) => onProgress(`Teacher ${seed}`, share));
    return fit(fitted, resources, semeval, FINISH, seed);
  });
  return { layers, linear: await trainModel(examples, resources, { ...LINEAR, onProgress }) };
}

/** Makes the function that labels a text with the teachers' mean logits. */
export function tutorOf({ layers, linear }: Teachers, resources: Resources): (text: string) => Lesson {
  const runners = layers.map((layer) => new LayerRunner(layer, resources));
  const read = idReader(resources);
  return (text) => {
    const passage = { ids: read(text), given: BIAS_ALONE };
    const all = [linear.decide(text, LINEAR).logits, ...runners.map((runner) => runner.logitsOf(passage))];
    const chances = Float64Array.from(LABELS, (_, k) => all.reduce((sum, logits) => sum + logits[k], 0) / all.length);
    softmax(chances);
    return { ids: passage.ids, given: BIAS_ALONE, chances: [...chances], weight: 1 };
  };
}
