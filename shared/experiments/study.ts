import { InputError } from "../errors.ts";
import { RECIPES, type RecipeName } from "../features/recipes.ts";
import { type Resources, resourcesFor } from "../features/resources.ts";
import { areSentiments, classesOf, type Example, type Label } from "../labels.ts";
import { assignFolds } from "../learn/cross-validation.ts";
import { type Metrics, metricsOf } from "../metrics/metrics.ts";
import { type FitSettings, Learner, type Task } from "../model/training/learner.ts";
import { DEFAULT_FOLDS } from "../model/training/tuning.ts";
import type { Progress } from "../progress.ts";

/** A system's answers: on the training rows by cross-validation, and then on each test set. */
export interface Outcome {
  readonly cost?: number;
  readonly answers: readonly (readonly Label[])[];
}

/** Experiments with one recipe on one body of data, whose features are extracted once. */
export class Study {
  readonly learner: Learner;
  /** The true labels, laid out as an outcome's answers are. */
  readonly truths: readonly (readonly Label[])[];
  private readonly task: Task;
  private readonly testRows: readonly number[][];

  /** `sets` are the training examples and then any test sets. */
  constructor(
    recipe: RecipeName,
    resources: Resources,
    sets: readonly (readonly Example[])[],
    onProgress?: Progress,
    classes?: readonly string[],
  ) {
    const labels = classesOf(sets[0], classes);
    this.learner = new Learner(RECIPES[recipe], resourcesFor(RECIPES[recipe], resources), sets.flat(), onProgress);
    this.truths = sets.map((set) => set.map(({ label }) => label));
    let next = 0;
    const [rows, ...testRows] = sets.map((set) => set.map(() => next++));
    this.task = this.learner.taskOf(rows, labels);
    this.testRows = testRows;
  }

  /** Does as `train` would, and answers for the test sets. */
  run(settings: FitSettings): Outcome {
    const { cost, heldOut, answer } = this.fit(this.task, settings);
    return { cost, answers: [heldOut, ...this.testRows.map(answer)] };
  }

  /** Always the commonest class. Of sentiments that is positive or negative, since the papers' measure gives no credit for neutral. */
  majority(): Outcome {
    const { labels } = this.task;
    const count = (label: Label): number => this.truths[0].filter((own) => own === label).length;
    const label = (areSentiments(labels) ? ["positive", "negative"] : labels).reduce((best, each) =>
      count(each) > count(best) ? each : best,
    );
    return { answers: this.truths.map((truth) => truth.map(() => label)) };
  }

  /** The metrics of one stratified 80:20 split of the training rows. Whatever is tuned is tuned on the 80. */
  split(settings: FitSettings & { readonly twoStage?: boolean }): Metrics {
    const [test, ...others] = this.folds(5, settings.seed ?? 1);
    const task = { ...this.task, rows: others.flat() };
    const answers = settings.twoStage ? this.inTwoStages(task, test, settings) : this.fit(task, settings).answer(test);
    return metricsOf(
      test.map((row) => this.truths[0][row]),
      answers,
    );
  }

  /** Cross-validation alone, by the largest margin and with no calibration: quick enough for a search. */
  crossValidate(settings: FitSettings & { readonly cost: number }): Metrics {
    const { learner, task } = this;
    const folds = this.folds(settings.folds ?? DEFAULT_FOLDS, settings.seed ?? 1);
    const answers = folds.flatMap((heldOut, fold) => {
      const weights = learner.solve({ ...task, rows: folds.toSpliced(fold, 1).flat() }, settings);
      return learner.predict(weights, heldOut, task.labels);
    });
    return metricsOf(
      folds.flat().map((row) => this.truths[0][row]),
      answers,
    );
  }

  private folds(count: number, seed: number): number[][] {
    return assignFolds(this.learner.set.textKeys, this.task.classes, this.task.rows, count, seed);
  }

  private fit(
    task: Task,
    settings: FitSettings,
  ): { cost: number; heldOut: readonly Label[]; answer(rows: readonly number[]): Label[] } {
    const { learner } = this;
    const { cost, calibration, heldOut } = learner.tune(task, settings);
    let weights: Float32Array | undefined;
    const answer = (rows: readonly number[]): Label[] => {
      weights ??= learner.solve(task, { ...settings, cost });
      return learner.predict(weights, rows, task.labels, calibration);
    };
    return { cost, heldOut, answer };
  }

  /** Han and Kavuluru §5: one classifier tells neutral from the rest, and a second tells positive from negative. */
  private inTwoStages({ rows }: Task, test: readonly number[], settings: FitSettings): Label[] {
    if (!areSentiments(this.task.labels))
      throw new InputError("Two stages part neutral from polar texts, so they need sentiments.");
    const [truth] = this.truths;
    // In the first stage "positive" stands for either polarity: a label that a task lacks counts as its first.
    const subjective = this.fit(this.learner.taskOf(rows, ["positive", "neutral"]), settings).answer(test);
    const polar = rows.filter((row) => truth[row] !== "neutral");
    const polarities = this.fit(this.learner.taskOf(polar, ["positive", "negative"]), settings).answer(test);
    return subjective.map((label, index) => (label === "neutral" ? label : polarities[index]));
  }
}
