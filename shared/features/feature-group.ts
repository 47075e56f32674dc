import type { Loss } from "../learn/svm.ts";
import type { TokenWeights } from "../text/token-weights.ts";
import type { Tokens } from "../text/tokens.ts";
import type { ParsedTokens } from "./parsed-tokens.ts";
import type { Resources } from "./resources.ts";

/** Where features go: into a training row, a running score or an explanation. */
export interface Sink {
  /** The features that follow are the doing of tokens `first` to `last`, and count `weight` times. */
  focus(first: number, last: number, weight: number): void;
  add(feature: number, value: number): void;
  /** The features that follow come from this group. */
  enter?(group: FeatureGroup): void;
}

/** Reads one token's normal form, id and context, and nothing else, so it compiles to a row for each word. */
export interface WordGroup {
  readonly name: string;
  readonly scope: "word";
  /** Whether it emits only for words that the vocabulary has, so that scoring never runs it. */
  readonly needsId?: boolean;
  emit(tokens: Tokens, index: number, sink: Sink): void;
}

/** Reads one bigram's key and nothing else, so it compiles to a row for each bigram. */
export interface BigramGroup {
  readonly name: string;
  readonly scope: "bigram";
  emit(key: number, sink: Sink): void;
}

/**
 * Reads the highest and the lowest of the tokens' scores. What it emits is in proportion to the score, on each side
 * of zero, so it compiles to two weights.
 */
export interface ExtremeGroup {
  readonly name: string;
  readonly scope: "extreme";
  /** At `id * CONTEXT_COUNT + context`. */
  readonly scores: Int16Array;
  emit(score: number, sink: Sink): void;
}

/** Reads the whole text, so a recipe that has one scores a text at a time. It sets the sink's focus itself. */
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
  /** Whether to split only the hashtags that the vocabulary lacks, which is faster. */
  readonly keepsKnownHashtags?: boolean;
  /** The group to scale by its naive Bayes log-count ratios. */
  readonly naiveBayes?: string;
  readonly loss: Loss;
  /** The values of C to cross-validate, rising. */
  readonly costs: readonly number[];
  /** Whether to calibrate for equal class shares, in place of those that cross-validate best. */
  readonly hasEqualShares?: boolean;
  /** How many of the features with the largest weights a model keeps. */
  readonly mostFeatures?: number;
}

/** Naive Bayes weighting is switched off as a group is, by this name. */
export const NB_WEIGHTING = "nb-weighting";

/** A group's name is a path, such as "lexicons/manual/mpqa", and any part of it names the group. */
export function isAmong(group: string, names: readonly string[]): boolean {
  return group.split("/").some((part) => names.includes(part));
}
