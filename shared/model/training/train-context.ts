import { fit, type Schedule } from "../../context/fit.ts";
import { type Layer, newLayer, withGiven } from "../../context/layer.ts";
import { LayerRunner } from "../../context/layer-runner.ts";
import { meanOf } from "../../context/mean.ts";
import { type Network, newNetwork } from "../../context/network.ts";
import { withOwnNumbers } from "../../context/own-numbers.ts";
import { compileRows } from "../../context/row-maker.ts";
import type { Lesson } from "../../context/trainer.ts";
import { atPlace } from "../../errors.ts";
import { Extractor } from "../../features/extractor.ts";
import { context } from "../../features/recipes/context.ts";
import { type Resources, withVocabulary } from "../../features/resources.ts";
import type { Example } from "../../labels.ts";
import { calibrate } from "../../learn/calibration.ts";
import { assignFolds, balanceClasses } from "../../learn/cross-validation.ts";
import { strideOf } from "../../learn/matrix.ts";
import { Random } from "../../learn/random.ts";
import { idsIn, type Tokens } from "../../text/tokens.ts";
import type { ContextHead } from "../format/model-data.ts";
import { biasesFor, rehearsalFor } from "./context-lessons.ts";
import { type Course, type Outline, outlineOf, type Trained } from "./course.ts";
import { NewWords } from "./new-words.ts";
import { textKeyOf } from "./training-set.ts";
import { DEFAULT_FOLDS, settle } from "./tuning.ts";

/** The most words that gain numbers of their own. */
const MOST_OWN_WORDS = 20_000;
/** Large data takes only the folds that leave out this many rows, but two, so that every row is learned. */
const [ENOUGH_HELD_OUT, LEAST_FOLDS] = [5000, 2];

/**
 * Tunes the `base`'s layer, or else a new layer on the `lent` network, which has learned to read English, or on a random one.
 * It is tuned once for each fold, and the result is the mean of those layers.
 */
export function trainContext(course: Course, base?: ContextHead, lent?: Network): Trained<ContextHead> {
  const { examples, labels, settings } = course;
  const { folds: foldCount = DEFAULT_FOLDS, seed = 1, onProgress } = settings;
  const newWords = new NewWords();
  readEach(examples, course.resources, (tokens) => newWords.add(tokens));
  const resources = withVocabulary(course.resources, newWords.worthRows);
  const read = readEach(examples, resources, (tokens) => ({ ids: idsIn(tokens), key: textKeyOf(tokens) }));

  const random = new Random(seed);
  const first = base?.layer ?? newLayer(lent ?? newNetwork(resources, random), labels.length, random);
  const [givenFor, answers] = [
    biasesFor(examples),
    labels.map((label) => labels.map((each) => Number(each === label))),
  ];
  const network = withOwnNumbers(first.network, resources, read, MOST_OWN_WORDS);
  const start = withGiven({ ...first, network }, givenFor().length);
  const classes = Uint8Array.from(examples, ({ label }) => labels.indexOf(label));
  const weights = balanceClasses(
    classes,
    Float64Array.from(examples, ({ weight = 1 }) => weight),
  );
  const lessons = read.map(
    ({ ids }, row): Lesson => ({
      ids,
      given: givenFor(examples[row].source),
      chances: answers[classes[row]],
      weight: weights[row],
    }),
  );
  const rehearsed = base ? rehearsalFor(first, resources, lessons.length, random) : [];
  const schedule = scheduleFor(lessons.length, base ? ADAPTING : LEARNING);

  const keys = Int32Array.from(read, ({ key }) => key);
  const all = assignFolds(keys, classes, [...examples.keys()], foldCount, seed);
  const folds = all.slice(0, Math.max(LEAST_FOLDS, Math.ceil(ENOUGH_HELD_OUT / all[0].length)));
  const stride = strideOf(labels.length);
  const [margins, rowWeights] = [new Float32Array(lessons.length * stride), new Float64Array(lessons.length)];
  const layers = folds.map((fold, nth) => {
    const isHeldOut = new Set(fold);
    const learned = lessons.filter((_, row) => !isHeldOut.has(row)).concat(rehearsed);
    const layer = fit(start, resources, learned, schedule, seed + nth, (share) =>
      onProgress?.("Training", (nth + share) / folds.length),
    );
    const runner = new LayerRunner(layer, resources);
    for (const row of fold) {
      margins.set(runner.logitsOf(lessons[row]), row * stride);
      rowWeights[row] = weights[row];
    }
    return layer;
  });
  const trial = { margins, ...calibrate({ margins, classes, classCount: labels.length, rowWeights }, 1) };
  const tuning = settle({ rows: folds.flat(), labels, classes }, trial, context.hasEqualShares, base);
  onProgress?.("Compiling");
  return contextHeadOf(meanOf(layers), resources, outlineOf(course, tuning));
}

/** Compiles the layer. Any sources' biases are left behind. */
export function contextHeadOf(layer: Layer, resources: Resources, outline: Outline): Trained<ContextHead> {
  return {
    recipe: "context",
    parameters: context.parameters,
    ...outline,
    training: { ...outline.training, loss: context.loss },
    layer: withGiven(layer, 1),
    rows: compileRows(layer.network, resources),
    resources,
  };
}

function readEach<Value>(examples: readonly Example[], resources: Resources, take: (tokens: Tokens) => Value): Value[] {
  const extractor = new Extractor(context, resources);
  return examples.map(({ text, place }, row) =>
    take(atPlace(place ?? `Example ${row + 1}`, () => extractor.read(text))),
  );
}

/** These are for USUAL_ROWS. */
const LEARNING: Schedule = {
  passes: 14,
  batchSize: 60,
  rates: { network: 0.005, own: 0.0015, bare: 0.05, readout: 0.005 },
  decay: 0.3,
  noise: { words: 0.2, inputs: 0.3, hidden: 0.1, pooled: 0.4 },
};
/** Smaller steps, and little noise, which would move the answers for all other text too. */
const ADAPTING: Schedule = {
  passes: 4,
  batchSize: 60,
  rates: { network: 0.001, own: 0.002, bare: 0.05, readout: 0.002 },
  decay: 0,
  noise: { words: 0.05, inputs: 0, hidden: 0, pooled: 0 },
};
const USUAL_ROWS = 3000;

/** More rows need fewer passes, and allow larger batches. */
function scheduleFor(rowCount: number, usual: Schedule): Schedule {
  const scale = Math.sqrt(rowCount / USUAL_ROWS);
  return {
    ...usual,
    passes: usual.passes / Math.sqrt(scale),
    batchSize: Math.min(512, Math.ceil(usual.batchSize * scale)),
  };
}
