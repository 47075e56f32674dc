import { describe, expect, it } from "vitest";
import { fit } from "../../../shared/context/fit.ts";
import { newLayer, PARTS, withGiven } from "../../../shared/context/layer.ts";
import { LayerRunner } from "../../../shared/context/layer-runner.ts";
import { newNetwork, OWN_WIDTH, randomWeights } from "../../../shared/context/network.ts";
import { withOwnNumbers } from "../../../shared/context/own-numbers.ts";
import { Trainer } from "../../../shared/context/trainer.ts";
import { emptyResources, withVocabulary } from "../../../shared/features/resources.ts";
import { ENGLISH } from "../../../shared/languages/rules/en.ts";
import { Random } from "../../../shared/learn/random.ts";

const WORDS = 1000;
const resources = withVocabulary(
  emptyResources(ENGLISH),
  Array.from({ length: WORDS }, (_, at) => `word${at}`),
);
const QUIET = { words: 0, inputs: 0, hidden: 0, pooled: 0 };

function layerFor(lessons, classCount, parts, random) {
  const network = withOwnNumbers(newNetwork(resources, random, 8, 16), resources, lessons, WORDS);
  const own = randomWeights(network.own.length, 1, random);
  const layer = newLayer({ ...network, own }, classCount, random, parts);
  return withGiven({ ...layer, readout: layer.readout.map((weight) => 3 * weight) }, lessons[0].given.length);
}

describe.each([
  ["whole texts", PARTS.whole, QUIET],
  ["a focus", PARTS.focused, QUIET],
  ["dropout", PARTS.whole, { words: 0.1, inputs: 0.2, hidden: 0.2, pooled: 0.2 }],
])("the gradient with %s", (_, parts, noise) => {
  const random = new Random(1);
  // Many words that all pull one way, so that the errors of rounding and of kinks cancel and the gradient does not.
  const lessons = Array.from({ length: 600 }, () => {
    const ids = Int32Array.from({ length: 1 + random.below(9) }, () => random.below(WORDS + 1));
    const chances = [0.1, 0.8, 0.1];
    const focus = parts === PARTS.focused ? random.below(ids.length) : undefined;
    return { ids, focus, given: [1, random.fraction()], chances, weight: 0.5 + random.fraction() };
  });
  const trainer = new Trainer(layerFor(lessons, 3, parts, random), resources, 6000);
  const loss = () => trainer.differentiate(lessons, noise, new Random(2));
  const { arena, learner } = trainer;

  /** The gradient of the words' own numbers is kept by word of the batch. */
  function ownGradient() {
    const gradient = new Float32Array(learner.own.count);
    for (const [word, id] of trainer.words.subarray(0, trainer.wordCount).entries()) {
      const slopes = arena.floatsAt(learner.own.gradientAt + 4 * word * OWN_WIDTH, OWN_WIDTH);
      if (id > 0) gradient.set(slopes, trainer.maker.slots[id] * OWN_WIDTH);
    }
    return gradient;
  }

  // Rows are rounded to three digits and rectifiers have kinks, so only the weights after the rows agree closely.
  it.each([
    ["own numbers", learner.own, 0.05, 0.03],
    ["first layer", learner.first, 0.005, 0.05],
    ["second layer", learner.second, 0.01, 0.03],
    ["readout", trainer.readoutWeights, 0.001, 0.002],
    ["direct weights", trainer.directWeights, 0.01, 0.002],
  ])("agrees with finite differences for the %s", (_, weights, step, tolerance) => {
    loss();
    const values = arena.floatsAt(weights.at, weights.count);
    const start = values.slice();
    const gradient =
      weights === learner.own ? ownGradient() : arena.floatsAt(weights.gradientAt, weights.count).slice();
    const pairs = Array.from({ length: 20 }, () => {
      const pattern = randomWeights(weights === learner.own ? OWN_WIDTH : start.length, 1, random);
      const direction = start.map((_, at) => pattern[at % pattern.length]);
      const [high, low] = [step, -step].map((length) => {
        values.set(start.map((value, at) => value + length * direction[at]));
        return loss();
      });
      return [gradient.reduce((sum, slope, at) => sum + slope * direction[at], 0), (high - low) / (2 * step)];
    });
    values.set(start);
    const error = Math.hypot(...pairs.map(([exact, measured]) => exact - measured));
    expect(error / Math.hypot(...pairs.map(([, measured]) => measured))).toBeLessThan(tolerance);
  });
});

describe("fit", () => {
  // Word 1 flips what word 2 or 3 says when it comes first, which no sum over words can learn.
  const random = new Random(1);
  const lessons = Array.from({ length: 600 }, () => {
    const [word, flips] = [2 + random.below(2), random.below(2)];
    const filler = () => Array.from({ length: random.below(3) }, () => 4 + random.below(20));
    const ids = Int32Array.from((flips ? [1, word] : [word, 1]).flatMap((id) => [...filler(), id]));
    return { ids, given: [1], chances: [0, 0].with((word + flips) % 2, 1), weight: 1 };
  });
  const [training, unseen] = [lessons.slice(0, 500), lessons.slice(500)];
  const schedule = {
    passes: 20,
    batchSize: 16,
    rates: { network: 0.01, own: 0.01, bare: 0.01, readout: 0.01 },
    decay: 0,
    noise: QUIET,
  };
  const start = layerFor(training, 2, PARTS.whole, random);

  it("learns what depends on the order of the words", () => {
    const runner = new LayerRunner(fit(start, resources, training, schedule, 1), resources);
    const right = unseen.filter((lesson) => {
      const [first, second] = runner.logitsOf(lesson);
      return lesson.chances[Number(second > first)] === 1;
    });
    expect(right.length).toBeGreaterThan(95);
  });

  it("runs several layers for their mean, in whatever order it meets the words", () => {
    const layers = [start, layerFor(training, 2, PARTS.whole, new Random(2))];
    const ids = Int32Array.from({ length: WORDS }, (_, at) => WORDS - at);
    const together = new LayerRunner(layers, resources);
    together.logitsOf(unseen[0]);
    const [one, other] = layers.map((layer) => new LayerRunner(layer, resources).logitsOf({ ids, given: [1] }));
    expect(together.logitsOf({ ids, given: [1] })).toEqual(one.map((logit, k) => (logit + other[k]) / 2));
  });

  it("gives the same bits for the same seed, and others for another", () => {
    const [once, again, other] = [1, 1, 2].map((seed) =>
      fit(start, resources, training, { ...schedule, passes: 1 }, seed),
    );
    expect(again).toEqual(once);
    expect(other.readout).not.toEqual(once.readout);
  });
});
