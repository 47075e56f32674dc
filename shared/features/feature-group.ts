import type { Loss } from "../learn/svm.ts";
import type { TokenWeights } from "../text/token-weights.ts";
import type { Tokens } from "../text/tokens.ts";
import type { ParsedTokens } from "./parsed-tokens.ts";
import type { Resources } from "./resources.ts";

/** Where features go: into a training row, a running score or an explanation. */
export interface Sink {
  /** Attributes the features that follow to tokens `first` to `last`, and multiplies their values by `weight`. */
  focus(first: number, last: number, weight: number): void;
  add(feature: number, value: number): void;
  /** The features that follow come from this group. */
  enter?(group: FeatureGroup): void;
}

/** Reads only one token's normal form, id and context, so its weights can be summed in advance for each word. */
export interface WordGroup {
  readonly name: string;
  readonly scope: "word";
  /** Whether it emits only for words in the vocabulary. Those are all compiled, so scoring never has to run it. */
  readonly needsId?: boolean;
  emit(tokens: Tokens, index: number, sink: Sink): void;
}

/** Reads only one bigram's key, so its weights can be summed in advance for each bigram. */
export interface BigramGroup {
  readonly name: string;
  readonly scope: "bigram";
  emit(key: number, sink: Sink): void;
}

/**
 * Reads the highest and the lowest of the tokens' scores. Its values are proportional to the score, so it compiles
 * to two weights: one for a positive score and one for a negative score.
 */
export interface ExtremeGroup {
  readonly name: string;
  readonly scope: "extreme";
  /** Each word's score, at `id * CONTEXT_COUNT + context`. */
  readonly scores: Int16Array;
  emit(score: number, sink: Sink): void;
}

/** Reads the whole text, so a recipe with such a group cannot score in batches. It sets the sink's focus itself. */
export interface TextGroup {
  readonly name: string;
  readonly scope: "text";
  emit(tokens: ParsedTokens, sink: Sink): void;
}

export type FeatureGroup = WordGroup | BigramGroup | ExtremeGroup | TextGroup;

export type RecipeParameters = TokenWeights & Readonly<Record<string, number>>;

export interface Recipe<Parameters extends RecipeParameters = RecipeParameters> {
  /**
   * The token weights, and numbers that scale the groups and so set how hard each is regularised.
   * A model stores its own, so changing these changes no stored model's answers. A recipe whose features have changed
   * their meaning also has a `revision`, by which it gives an older model the features that it was trained on.
   */
  readonly parameters: Parameters;
  /** `tokens` are the ones that the groups will be given. A group that calls a kernel places its table there. */
  groups(resources: Resources, parameters: Parameters, tokens: Tokens): FeatureGroup[];
  /** What it uses besides the lexicons' unigrams and bigrams. A model keeps no other resource. */
  readonly needs: readonly ("vectors" | "clusters" | "blind" | "pairs" | "tagger" | "parser" | "target")[];
  /** The lexicons that a new model does not take, by name. */
  readonly leavesOut?: RegExp;
  /** Whether to split only the hashtags that the vocabulary lacks, which is faster. */
  readonly keepsKnownHashtags?: boolean;
  /** The group to scale by its naive Bayes log-count ratios. */
  readonly naiveBayes?: string;
  readonly loss: Loss;
  /** The values of C to cross-validate, rising. */
  readonly costs: readonly number[];
  /** Whether to calibrate for equal class shares, in place of those that cross-validate best. */
  readonly hasEqualShares?: boolean;
  /** How many features a model keeps at most. Those with the largest weights stay. */
  readonly mostFeatures?: number;
}

/** Naive Bayes weighting is not a group, but `without` takes this name to switch it off. */
export const NB_WEIGHTING = "nb-weighting";

/** A group's name is a path, such as "lexicons/manual/mpqa", and any part of the path selects the group. */
export function isAmong(group: string, names: readonly string[]): boolean {
  return group.split("/").some((part) => names.includes(part));
}
