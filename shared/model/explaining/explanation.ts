import type { ByLabel } from "../../labels.ts";
import type { KIND_NAMES } from "../../text/tokens.ts";
import type { Result } from "../scoring/result.ts";

export interface Contribution {
  /** In natural log-odds: toward positive and away from negative or, with no polarity, toward the winning class and away from the others' mean. */
  readonly contribution: number;
  /** What is added to each class's logit. */
  readonly logits: ByLabel<number>;
}

export interface ExplainedToken extends Contribution {
  readonly text: string;
  /** `text` is the input's `slice(start, end)`. */
  readonly start: number;
  readonly end: number;
  readonly kind: (typeof KIND_NAMES)[number];
  readonly negated: boolean;
  readonly known: boolean;
  /** The contribution, split by feature group. */
  readonly groups: Record<string, number>;
}

/** The baseline and the tokens add up to the logits, whose softmax is the probabilities. */
export interface Explanation extends Result {
  readonly baseline: Contribution;
  readonly tokens: readonly ExplainedToken[];
}
