import { nameOf } from "../lexicon-jobs/local/file-store.ts";
import { atPlace, InputError, option } from "../shared/errors.ts";
import { Mistakes } from "../shared/experiments/mistakes.ts";
import type { Example, Label } from "../shared/labels.ts";
import { labelsFor } from "../shared/labels.ts";
import type { Interval } from "../shared/metrics/intervals.ts";
import { Confusion, type Metrics } from "../shared/metrics/metrics.ts";
import { bootstrapIntervals, type Measure } from "../shared/metrics/significance.ts";
import type { Explanation } from "../shared/model/explaining/explanation.ts";
import type { DetailOptions } from "../shared/model/model.ts";
import { namesTarget } from "../shared/model/targets/target-opinions.ts";
import type { Progress } from "../shared/progress.ts";
import { forEachExample } from "../shared/records/examples.ts";
import { describeFailures, type Failures } from "../shared/records/failures.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import { ownTargetOf } from "../shared/records/read/targets.ts";
import { openFile } from "./files/record-files.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface EvaluateOptions extends ReadOptions, Pick<DetailOptions, "language" | "targets"> {
  /** By default the shipped one. */
  readonly model?: ModelSource;
  /** How many of the most confident mistakes to explain. */
  readonly mistakes?: number;
  readonly onProgress?: Progress;
}

export interface Evaluation {
  readonly metrics: Metrics;
  /** 95% bootstrap intervals. */
  readonly intervals: Record<Measure, Interval>;
  readonly mistakes: readonly { readonly text: string; readonly truth: Label; readonly explanation: Explanation }[];
  readonly failures: Failures;
}

const ROWS_BETWEEN_REPORTS = 10_000;

/** Measures a model on a labelled file. With `targetColumn`, a label is about its row's target, if the row has one. */
export async function evaluate(path: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const model = await loadModel(options.model);
  const { language, targets, targetColumn } = options;
  if (targets !== undefined && targetColumn === undefined)
    throw new InputError(`A label is about one target. Name the column that has it with ${option("targetColumn")}.`);
  model.checkTargets({ targets, target: targetColumn });
  const confusion = new Confusion(model.data.classes);
  const mistakes = new Mistakes<Example & { target?: string }>(options.mistakes ?? 0);
  let count = 0;
  const terms = model.scoresPhrases;
  const failures = await forEachExample(
    await openFile(path, options),
    { ...options, terms, classes: labelsFor(model.data.classes) },
    (example, record) => {
      const [{ text, term }, target] = [example, ownTargetOf(record)];
      const result = atPlace(record.place, () => model.score(text, { term, language, targets, target }));
      const answer = (namesTarget(target) && result.targets?.[0]) || result;
      confusion.add(example.label, answer.label);
      mistakes.consider({ ...example, target }, answer);
      if (++count % ROWS_BETWEEN_REPORTS === 0) options.onProgress?.(`${count} rows scored`);
    },
  );
  if (count === 0) {
    const reason = failures.count > 0 ? describeFailures(failures) : "Add rows with a label and a text.";
    throw new InputError(`${nameOf(path)} has no labelled rows. ${reason}`);
  }
  const metrics = confusion.metrics();
  const explained = mistakes.worst.map(({ example: { text, label, term, target } }) => ({
    text,
    truth: label,
    explanation: model.explain(text, { term, language, targets, target }),
  }));
  return { metrics, intervals: bootstrapIntervals(metrics), mistakes: explained, failures };
}
