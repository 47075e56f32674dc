import type { Layer } from "../../context/layer.ts";
import type { Recipe, RecipeParameters } from "../../features/feature-group.ts";
import { type LinearRecipeName, RECIPES } from "../../features/recipes.ts";
import type { Resources } from "../../features/resources.ts";
import type { ByLabel, Label } from "../../labels.ts";
import type { StoredIdentifier } from "../../languages/identifier.ts";
import type { Calibration } from "../../learn/calibration.ts";
import type { Loss } from "../../learn/svm.ts";
import type { StoredTable } from "../../tables/perfect-table.ts";
import type { OwnWord } from "../../text/own-words.ts";

/** The floats in a row of weights: one for each class, and zeros so that with its key it fills blocks of four. */
export const weightWidthOf = (classCount: number): number => 4 * Math.ceil((classCount + 1) / 4) - 1;

/** How a model was trained. */
export interface TrainingRecord {
  readonly rowsByLabel: ByLabel<number>;
  readonly loss: Loss;
  /** Only a linear model has a C. */
  readonly cost?: number;
  readonly seed: number;
  readonly folds: number;
  /** The feature groups that were left out. */
  readonly without?: readonly string[];
  /** On the held-out folds. */
  readonly crossValidated: { readonly accuracy: number; readonly macroRecall: number; readonly fAvg: number };
  /** The id of the model that training started from. */
  readonly from?: string;
  /** With `from`: the C of the model that the chain began with, so that C does not grow from one to the next. */
  readonly firstCost?: number;
}

/**
 * The summed weights of the groups that compile. The last class's logit is taken from every other's, which changes no
 * probability and keeps the rows small. The other classes come in pairs, so three classes need one pair.
 */
export interface CompiledTables {
  /**
   * A row for each `context * idCount + id`, so that the affirmative ones lie together: the pairs, as floats, and then the
   * word's 16-bit score for each extreme group, in whole blocks of EXTREME_LANES.
   */
  readonly words: Float32Array;
  readonly idCount: number;
  /** For each pair and block: the weights for a unit of its groups' highest scores, and then those for their lowest. */
  readonly extremes: Float32Array;
  /** An integer for each pair, in 16-bit multiples of `bigramStep`. A bigram that is not here has no weight. */
  readonly bigrams: StoredTable;
  readonly bigramStep: number;
}

/** What every classifier records. */
interface Outline {
  /** The recipe's, when the model was trained. */
  readonly parameters: RecipeParameters;
  readonly classes: readonly Label[];
  /** The class shares that the probabilities are calibrated for. */
  readonly classShares: readonly number[];
  readonly calibration: Calibration;
  readonly training: TrainingRecord;
}

export interface ContextHead extends Outline {
  readonly recipe: "context";
  readonly layer: Layer;
  /** What the layer's network makes of each word, by id. */
  readonly rows: Int32Array;
}

export interface LinearHead extends Outline {
  readonly recipe: LinearRecipeName;
  readonly training: TrainingRecord & { readonly cost: number };
  /** By feature. */
  readonly weights: StoredTable;
  /** By feature, for training that starts from this model: how firmly its weight is known. */
  readonly certainty: StoredTable;
  /** Only for a recipe with groups that compile. */
  readonly compiled?: CompiledTables;
}

/** A classifier, without the resources that it runs on. */
export type Head = ContextHead | LinearHead;

/** The recipe as the head was trained with it. A parameter that is newer than the head scales no weight of it. */
export function recipeOf({ recipe, parameters }: Head): Recipe {
  return { ...RECIPES[recipe], parameters: { ...RECIPES[recipe].parameters, ...parameters } };
}

export const firstCostOf = ({ training }: LinearHead): number => training.firstCost ?? training.cost;

/** For what a text says of a target. */
export interface TargetHead {
  /** Their logits are averaged. */
  readonly layers: readonly Layer[];
  /** Common nouns that are read although they are the target, since a high price is bad and high quality is good. */
  readonly aspects: readonly string[];
}

/** The classifiers that a model may carry beside its own. They work only on the resources that they were trained with. */
export interface Companions {
  /** For a phrase in its context. */
  readonly term?: LinearHead;
  readonly targets?: TargetHead;
}

/** All that a model file holds. */
export type ModelData = Head & Surroundings;

interface Surroundings extends Companions {
  /** The codes of the languages that it reads. With none, it scores every text. */
  readonly languages: readonly string[];
  /** Without one, every text's language is undetermined. */
  readonly identifier?: StoredIdentifier;
  readonly resources: Resources;
  /**
   * By language, the models that read texts in its place: a model file, or the id of the shipped one that it was made with.
   * That stands for whichever model the running release ships.
   */
  readonly languageModels?: Readonly<Record<string, Uint8Array | string>>;
  /** The user's own words, from which each of those models makes its substitutions. */
  readonly ownWords?: readonly OwnWord[];
}

/** A model's classifier of phrases as a model of its own, if it has one. */
export function phraseModelOf({ term, languages, identifier, resources }: ModelData): ModelData | undefined {
  return term && { ...term, languages, identifier, resources };
}
