import { fit, type Schedule } from "../../context/fit.ts";
import { BIAS_ALONE, type Layer, newLayer } from "../../context/layer.ts";
import { LayerRunner } from "../../context/layer-runner.ts";
import { type Network, newNetwork } from "../../context/network.ts";
import { withOwnNumbers } from "../../context/own-numbers.ts";
import { compileRows } from "../../context/row-maker.ts";
import type { Lesson } from "../../context/trainer.ts";
import { atPlace } from "../../errors.ts";
import { Extractor } from "../../features/extractor.ts";
import { context } from "../../features/recipes/context.ts";
import { type Resources, withVocabulary } from "../../features/resources.ts";
import type { Example } from "../../labels.ts";
import { calibrate, softmax } from "../../learn/calibration.ts";
import { assignFolds, balanceClasses } from "../../learn/cross-validation.ts";
import { strideOf } from "../../learn/matrix.ts";
import { Random } from "../../learn/random.ts";
import { idsIn, type Tokens } from "../../text/tokens.ts";
import type { ContextHead } from "../format/model-data.ts";
import { type Course, outlineOf, type Trained } from "./course.ts";
import { NewWords } from "./new-words.ts";
import { textKeyOf } from "./training-set.ts";
import { DEFAULT_FOLDS, settle } from "./tuning.ts";

const X = JSON.parse(process.env.X ?? "{}");
/** Folds are left out in turn until this many rows have been. More would change the calibration little. */
const ENOUGH_HELD_OUT = X.held ?? 1200;
/** The most words that gain numbers of their own. */
const MOST_OWN_WORDS = X.most ?? 20_000;

/**
 * Fine-tunes the `base`'s layer, or else a new layer on the `lent` network, which has learned to read English.
 * Without either, it starts from random weights.
 */
export function trainContext(course: Course, base?: ContextHead, lent?: Network): Trained<ContextHead> {
  const { examples, labels, settings } = course;
  const { folds = DEFAULT_FOLDS, seed = 1, onProgress } = settings;
  const newWords = new NewWords();
  readEach(examples, course.resources, (tokens) => newWords.add(tokens));
  const resources = withVocabulary(course.resources, newWords.worthRows);
  const read = readEach(examples, resources, (tokens) => ({ ids: idsIn(tokens), key: textKeyOf(tokens) }));

  const random = new Random(seed);
  const first = base?.layer ?? newLayer(lent ?? newNetwork(resources, random), labels.length, random);
  const start = { ...first, network: withOwnNumbers(first.network, resources, read, MOST_OWN_WORDS) };
  const classes = Uint8Array.from(examples, ({ label }) => labels.indexOf(label));
  const weights = Float64Array.from(examples, ({ weight = 1 }) => weight);
  const balanced = balanceClasses(classes, weights);
  const chancesOf = answerKey(start, resources, course.absent);
  const lessons = read.map(
    ({ ids }, row): Lesson => ({
      ids,
      given: BIAS_ALONE,
      chances: chancesOf(ids, classes[row]),
      weight: balanced[row],
    }),
  );
  const schedule = scheduleFor(lessons.length, base !== undefined);

  const keys = Int32Array.from(read, ({ key }) => key);
  const stride = strideOf(labels.length);
  const margins = new Float32Array(lessons.length * stride);
  const rowWeights = new Float64Array(lessons.length);
  const rows: number[] = [];
  for (const fold of assignFolds(keys, classes, [...examples.keys()], folds, seed)) {
    if (rows.length >= ENOUGH_HELD_OUT) break;
    const isHeldOut = new Set(fold);
    const others = lessons.filter((_, row) => !isHeldOut.has(row));
    const share = (done: number): number =>
      (rows.length + done * fold.length) / Math.min(lessons.length, ENOUGH_HELD_OUT + fold.length);
    const layer = fit(start, resources, others, schedule, seed, (done) =>
      onProgress?.("Cross-validating", share(done)),
    );
    const runner = new LayerRunner(layer, resources);
    for (const row of fold) {
      margins.set(runner.logitsOf(lessons[row]), row * stride);
      rowWeights[row] = balanced[row];
      rows.push(row);
    }
  }
  const trial = { margins, ...calibrate({ margins, classes, classCount: labels.length, rowWeights }, 1) };
  const outline = outlineOf(course, settle({ rows, labels, classes }, trial, context.hasEqualShares, base));
  const layer = fit(start, resources, lessons, schedule, seed, (share) => onProgress?.("Training", share));
  return contextHeadOf(layer, resources, outline);
}

export function contextHeadOf(
  layer: Layer,
  resources: Resources,
  outline: ReturnType<typeof outlineOf>,
): Trained<ContextHead> {
  return {
    recipe: "context",
    parameters: context.parameters,
    ...outline,
    training: { ...outline.training, loss: context.loss },
    layer,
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

/** What to learn of a text of a class. The `absent` classes keep the probabilities that the layer gives them now. */
function answerKey(
  layer: Layer,
  resources: Resources,
  absent: readonly number[],
): (ids: Int32Array, k: number) => Float32Array {
  const runner = absent.length > 0 ? new LayerRunner(layer, resources) : undefined;
  return (ids, k) => {
    const chances = new Float32Array(layer.classCount);
    chances[k] = 1;
    if (!runner) return chances;
    const now = runner.logitsOf({ ids, given: BIAS_ALONE });
    softmax(now);
    for (const other of absent) {
      chances[other] = now[other];
      chances[k] -= now[other];
    }
    return chances;
  };
}

function scheduleFor(rowCount: number, isAdapted: boolean): Schedule {
  const rate = X.rate ?? (isAdapted ? 0.0005 : 0.002);
  const drop = X.drop ?? 0.2;
  return {
    passes: (X.passes ?? 8) * (3000 / Math.max(rowCount, 300)) ** 0.25,
    batchSize: Math.min(512, Math.max(8, Math.round(Math.sqrt(rowCount) / (X.b ?? 1.8)))),
    rates: { network: rate, own: (X.own ?? 3) * rate, readout: (X.ro ?? 3) * rate },
    decay: X.decay ?? 0,
    noise: { words: X.words ?? 0.1, inputs: X.inputs ?? drop, hidden: X.hidden ?? drop, pooled: X.pooled ?? drop },
  };
}
