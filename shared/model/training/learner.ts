import { InputError, quote } from "../../errors.ts";
import { Extractor } from "../../features/extractor.ts";
import { isAmong, NB_WEIGHTING, type Recipe, type RecipeParameters } from "../../features/feature-group.ts";
import type { Resources } from "../../features/resources.ts";
import type { Example, Label } from "../../labels.ts";
import type { Calibration } from "../../learn/calibration.ts";
import { assignFolds, balanceClasses, chooseCost } from "../../learn/cross-validation.ts";
import { strideOf } from "../../learn/matrix.ts";
import { naiveBayesScales, type ScaledProblem, solveScaled } from "../../learn/scaled-svm.ts";
import { CURVATURES, type Loss, predictMargins } from "../../learn/svm.ts";
import type { Progress } from "../../progress.ts";
import type { StoredTable } from "../../tables/perfect-table.ts";
import { firstCostOf, type LinearHead } from "../format/model-data.ts";
import { certaintyOf, priorScalesOf } from "./certainty.ts";
import { extractTrainingSet, type TrainingSet } from "./training-set.ts";
import { DEFAULT_FOLDS, type LabelledRows, settle, type Tuning, winners } from "./tuning.ts";
import { weightsFor } from "./weight-table.ts";

export interface FitSettings {
  /** The solver's C. By default cross-validation chooses it. */
  readonly cost?: number;
  /** By default that of the model to start from, or else the recipe's. */
  readonly loss?: Loss;
  readonly tolerance?: number;
  readonly folds?: number;
  readonly seed?: number;
  /** Feature groups to leave out, each by any part of its name. */
  readonly without?: readonly string[];
  /** @internal How many of the largest weights to keep, in place of the recipe's number. */
  readonly mostFeatures?: number;
  /** @internal In place of the recipe's. */
  readonly parameters?: RecipeParameters;
  readonly onProgress?: Progress;
}

export interface Task extends LabelledRows {
  /** A model to regularise toward. */
  readonly base?: LinearHead;
}

const TOLERANCE = 0.1;
/** Ranking the costs needs less precision than the final model does. */
const FOLD_TOLERANCE = 0.5;

/** Extracts the examples' features once, and then fits on any of the rows with any of the groups. */
export class Learner {
  readonly recipe: Recipe;
  readonly examples: readonly Example[];
  readonly set: TrainingSet;

  constructor(recipe: Recipe, resources: Resources, examples: readonly Example[], onProgress?: Progress) {
    this.recipe = recipe;
    this.examples = examples;
    this.set = extractTrainingSet(new Extractor(recipe, resources), examples, (share) =>
      onProgress?.("Features", share),
    );
  }

  /** The names that `without` takes. */
  get groupNames(): string[] {
    const parts = this.set.groups.flatMap((name) => name.split("/"));
    return [...new Set([...parts, this.recipe.naiveBayes ? NB_WEIGHTING : ""])].filter(Boolean);
  }

  taskOf(rows: readonly number[], labels: readonly Label[], base?: LinearHead): Task {
    return {
      rows,
      labels,
      base,
      classes: Uint8Array.from(this.examples, ({ label }) => Math.max(0, labels.indexOf(label))),
    };
  }

  tune(task: Task, settings: FitSettings): Tuning & { readonly cost: number } {
    const { cost, folds = DEFAULT_FOLDS, seed = 1, onProgress } = settings;
    const svm = { loss: this.lossOf(task, settings), tolerance: settings.tolerance ?? FOLD_TOLERANCE, seed };
    // Cross-validation sees only the new rows, so it would go on raising the cost however much that forgot.
    const { base } = task;
    const usual = base ? [1, 2, 4].map((factor) => factor * firstCostOf(base)) : this.recipe.costs;
    // A flatter loss needs a higher cost to pull as hard.
    const costs = usual.map((each) => (each * CURVATURES[this.lossOf(task, {})]) / CURVATURES[svm.loss]);
    const trial = chooseCost(
      this.problemOf(task, settings),
      svm,
      cost === undefined ? costs : [cost],
      assignFolds(this.set.textKeys, task.classes, task.rows, folds, seed),
      (share) => onProgress?.("Cross-validating", share),
    );
    return { ...settle(task, trial, this.recipe.hasEqualShares, base), cost: trial.cost };
  }

  solve(task: Task, settings: FitSettings & { readonly cost: number }): Float32Array {
    const { cost, tolerance = TOLERANCE, seed = 1 } = settings;
    const loss = this.lossOf(task, settings);
    return solveScaled(this.problemOf(task, settings), { cost, loss, tolerance, seed }).weights;
  }

  lossOf({ base }: Task, { loss }: FitSettings): Loss {
    return loss ?? base?.training.loss ?? this.recipe.loss;
  }

  certainty(task: Task, cost: number, loss: Loss): StoredTable {
    return certaintyOf(this.problemOf(task, {}), this.set.features, cost * CURVATURES[loss], task.base?.certainty);
  }

  /** Without a calibration, the class with the largest margin. */
  predict(
    weights: Float32Array,
    rows: readonly number[],
    labels: readonly Label[],
    calibration?: Calibration,
  ): Label[] {
    const margins = new Float32Array(this.examples.length * strideOf(labels.length));
    predictMargins({ matrix: this.set.matrix, classCount: labels.length }, weights, rows, margins);
    return winners(margins, rows, labels, calibration);
  }

  private problemOf({ rows, labels, classes, base }: Task, { without = [] }: FitSettings): ScaledProblem {
    const unknown = without.find((name) => !this.groupNames.includes(name));
    if (unknown !== undefined) {
      throw new InputError(`There is no feature group ${quote(unknown)}. Choose from ${this.groupNames.join(", ")}.`);
    }
    const { matrix, features, groups, groupByColumn } = this.set;
    const weights = new Float64Array(this.examples.length);
    for (const row of rows) weights[row] = this.examples[row].weight ?? 1;
    const prior = base && weightsFor(features, base.weights, labels.length).weights;
    const problem = { matrix, classes, classCount: labels.length, rowWeights: balanceClasses(classes, weights), prior };

    const columnsOf = (names: readonly string[]): Uint8Array => {
      const isNamed = groups.map((group) => Number(isAmong(group, names)));
      return new Uint8Array(groupByColumn.map((group) => isNamed[group]));
    };
    const { naiveBayes } = this.recipe;
    const weighted = naiveBayes && !base && !without.includes(NB_WEIGHTING) && columnsOf([naiveBayes]);
    if (!weighted && !base && without.length === 0) return problem;
    const priorScales = base && priorScalesOf(features, base.certainty);
    const isLeftOut = columnsOf(without);
    const scalesFor = (rowWeights: Float64Array): Float32Array => {
      const scales = weighted
        ? naiveBayesScales({ ...problem, rowWeights }, weighted)
        : (priorScales?.slice() ?? new Float32Array(features.length).fill(1));
      for (let column = 0; column < scales.length; column++) scales[column] *= 1 - isLeftOut[column];
      return scales;
    };
    return { ...problem, scalesFor };
  }
}
