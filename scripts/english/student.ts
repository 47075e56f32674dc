import { readLabelled } from "../../library/labelled-files.ts";
import { fit, type Schedule } from "../../shared/context/fit.ts";
import { BIAS_ALONE, type Layer, newLayer, withGiven } from "../../shared/context/layer.ts";
import { LayerRunner } from "../../shared/context/layer-runner.ts";
import { newNetwork } from "../../shared/context/network.ts";
import { withOwnNumbers } from "../../shared/context/own-numbers.ts";
import type { Lesson } from "../../shared/context/trainer.ts";
import type { Resources } from "../../shared/features/resources.ts";
import { type Example, LABELS } from "../../shared/labels.ts";
import { unchanged } from "../../shared/learn/calibration.ts";
import { Random } from "../../shared/learn/random.ts";
import { metricsOf } from "../../shared/metrics/metrics.ts";
import type { ContextHead } from "../../shared/model/format/model-data.ts";
import { outlineOf, type Trained } from "../../shared/model/training/course.ts";
import { contextHeadOf } from "../../shared/model/training/train-context.ts";
import type { Progress } from "../../shared/progress.ts";
import { dataLines, dataPath } from "../data-folder.ts";
import { sentiment140 } from "./corpora.ts";
import { withGroupSwapped } from "./identities.ts";
import { CONSTRUCTIONS } from "./labelled.ts";
import { idReader, lessonsOf } from "./lessons.ts";
import { reworderOf } from "./rewording.ts";

const SPLICED = 300_000;

/** What the teachers label: posts of many kinds, the labelled texts, and halves of SemEval's tweets joined anew. */
export function textsToLearnFrom(examples: readonly Example[]): string[] {
  const corpus = (name: string, most?: number): string[] => dataLines(`corpora/${name}.txt.gz`).slice(0, most);
  const random = new Random(1);
  const tweets = examples.filter(({ source }) => source === undefined).map(({ text }) => text.split(" "));
  const spliced = Array.from({ length: SPLICED }, () => {
    const [first, second] = [tweets[random.below(tweets.length)], tweets[random.below(tweets.length)]];
    return [...first.slice(0, 1 + random.below(first.length)), ...second.slice(random.below(second.length))].join(" ");
  });
  const labelled = examples.filter(({ source }) => source !== CONSTRUCTIONS);
  return [
    corpus("general-2017"),
    corpus("emoji-2020", 80_000),
    corpus("emoji-2023", 120_000),
    corpus("emoticons-2011", 30_000),
    sentiment140()
      .slice(0, 120_000)
      .map(({ text }) => text),
    [...new Set(labelled.map(({ text }) => text))],
    spliced,
  ].flat();
}

/** The teachers' answers for the texts, and for versions that name another group of people. */
export function taughtLessons(
  texts: readonly string[],
  tutor: (text: string) => Lesson,
  resources: Resources,
): Lesson[] {
  const [read, random] = [idReader(resources), new Random(1)];
  const swapped = texts.flatMap((text) => {
    const pair = withGroupSwapped(text, random);
    if (!pair) return [];
    const original = tutor(pair[0]);
    return [original, { ...original, ids: read(pair[1]) }];
  });
  return texts.map(tutor).concat(swapped);
}

/** The teachers miss these, so they are learned from their own labels, reworded this many times in each pass. */
const CONSTRUCTION_REPEATS = 8;
/** Of a label, beside an answer of the teachers. */
const LABEL_WEIGHT = 2;
const OWN_WORDS = 40_000;
const SCHEDULE: Schedule = {
  passes: 2,
  batchSize: 512,
  rates: { network: 0.005, own: 0.012, bare: 0.012, readout: 0.005 },
  decay: 0.05,
  noise: { words: 0.02, inputs: 0, hidden: 0, pooled: 0 },
};

/** One layer that learns the teachers' answers, and the examples' own labels beside them. */
export function trainStudent(
  taught: readonly Lesson[],
  examples: readonly Example[],
  resources: Resources,
  onProgress: Progress,
): Layer {
  const random = new Random(1);
  const [labelled, reword] = [lessonsOf(examples, resources), reworderOf(resources, random)];
  const repeated = labelled.flatMap((lesson) =>
    lesson.source === CONSTRUCTIONS
      ? Array.from({ length: CONSTRUCTION_REPEATS }, (_, nth) => ({
          ...lesson,
          ids: nth === 0 ? lesson.ids : reword(lesson.ids),
          given: BIAS_ALONE,
          weight: 1,
        }))
      : { ...lesson, weight: LABEL_WEIGHT * lesson.weight },
  );
  const lessons = [taught, repeated].flat();
  const network = withOwnNumbers(newNetwork(resources, random), resources, lessons, OWN_WORDS);
  const layer = withGiven(newLayer(network, LABELS.length, random), labelled[0].given.length);
  return fit(layer, resources, lessons, SCHEDULE, 1, (share) => onProgress("Student", share));
}

/** The student has no folds, so its recorded figures are those on review sentences, which nothing was trained on. */
export async function studentHead(
  layer: Layer,
  examples: readonly Example[],
  resources: Resources,
): Promise<Trained<ContextHead>> {
  const [runner, read] = [new LayerRunner(layer, resources), idReader(resources)];
  const reviews = (await readLabelled([dataPath("other-labelled/dynasent-dev.tsv")])).examples;
  const heldOut = reviews.map(({ text }) => {
    const logits = runner.logitsOf({ ids: read(text), given: BIAS_ALONE });
    return LABELS[logits.indexOf(Math.max(...logits))];
  });
  const metrics = metricsOf(
    reviews.map(({ label }) => label),
    heldOut,
  );
  const tuning = {
    calibration: unchanged(LABELS.length),
    classShares: LABELS.map(() => 1 / LABELS.length),
    heldOut,
    metrics,
  };
  return contextHeadOf(layer, resources, outlineOf({ examples, labels: LABELS, settings: { folds: 1 } }, tuning));
}
