import type { Command } from "commander";
import { type Evaluation, evaluate } from "../../library/evaluate.ts";
import { areSentiments, UNKNOWN_LABEL } from "../../shared/labels.ts";
import type { Interval } from "../../shared/metrics/intervals.ts";
import type { Metrics } from "../../shared/metrics/metrics.ts";
import { percent } from "../../shared/percent.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { formatExplanation } from "../format-result.ts";
import { addReadOptions, languageOption, modelOption, wholeNumber } from "../options.ts";
import { addTargetColumnOption, addTargetOptions } from "../target-options.ts";
import { clearProgress, formatTable, showProgress, tell, tellFailures } from "../terminal.ts";

interface Options extends ReadOptions {
  readonly model: string;
  readonly mistakes?: number;
  readonly json?: boolean;
}

export function addEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("measure a model on labelled texts")
    .argument("<data>", "a file with a label column and a text column")
    .addOption(modelOption())
    .addOption(languageOption())
    .option("--mistakes <n>", "explain this many of the most confident mistakes", wholeNumber(0, 10_000))
    .option("--json", "print the figures as JSON, in fractions");
  addTargetOptions(addTargetColumnOption(command));
  addReadOptions(command, { labels: true }).action(async (data: string, options: Options) => {
    const { metrics, intervals, mistakes, failures } = await evaluate(data, { ...options, onProgress: showProgress });
    clearProgress();
    tellFailures(failures);
    const unknown = Object.values(metrics.confusion).reduce((sum, answers) => sum + answers.unknown, 0);
    if (unknown > 0)
      tell(`Counted as wrong: ${unknown} texts that are empty, or in a language that the model does not read.`);
    if (options.json)
      return console.log(JSON.stringify({ ...metrics, intervals, mistakes, unreadable: failures.count }));
    console.log(formatMetrics(metrics, intervals));
    for (const { text, truth, explanation } of mistakes)
      console.log(`\nTruly ${truth}:\n${formatExplanation(text, explanation)}`);
  });
}

function formatMetrics(
  { count, accuracy, macroRecall, macroF, fAvg, classes, confusion }: Metrics,
  intervals: Evaluation["intervals"],
): string {
  const range = ({ low, high }: Interval): string => `${percent(low)} to ${percent(high)}`;
  const labels = Object.keys(classes);
  const answers = [...labels, UNKNOWN_LABEL];
  const overall = [
    ["rows", String(count), "95% interval"],
    ["accuracy", percent(accuracy), range(intervals.accuracy)],
    ["macro recall", percent(macroRecall), range(intervals.macroRecall)],
    ["macro F", percent(macroF), range(intervals.macroF)],
    ...(areSentiments(labels) ? [["mean F of positive and negative", percent(fAvg), range(intervals.fAvg)]] : []),
  ];
  const perClass = labels.map((label) => [
    label,
    ...[classes[label].precision, classes[label].recall, classes[label].f].map(percent),
    ...answers.map((predicted) => String(confusion[label][predicted])),
  ]);
  const header = ["truth", "precision", "recall", "F", ...answers.map((label) => `as ${label}`)];
  return `${formatTable(overall)}\n\n${formatTable([header, ...perClass])}`;
}
