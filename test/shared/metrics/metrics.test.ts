import { expect, it } from "vitest";
import { Confusion } from "../../../shared/metrics/metrics.ts";

const LABEL = { p: "positive", n: "negative", o: "neutral" };

function metricsOf(truth, predicted) {
  const confusion = new Confusion();
  for (const [at, letter] of [...truth].entries()) confusion.add(LABEL[letter], LABEL[predicted[at]]);
  return confusion.metrics();
}

it("matches a worked example", () => {
  const metrics = metricsOf("ppppnnoooo", "pppnnpooop");
  expect(metrics).toMatchObject({ count: 10, accuracy: 0.7, confusion: { neutral: { positive: 1, neutral: 3 } } });
  expect(metrics.macroRecall).toBeCloseTo((3 / 4 + 1 / 2 + 3 / 4) / 3);
  expect(metrics.classes.positive.precision).toBeCloseTo(3 / 5);
  expect(metrics.fAvg).toBeCloseTo((2 / 3 + 1 / 2) / 2);
});

it("averages recall over the classes that occur", () => {
  expect(metricsOf("ppnn", "ponn").macroRecall).toBe(0.75);
});
