import { quote } from "../../shared/errors.ts";
import type { Target } from "../../shared/labels.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { ExplainedToken, Explanation } from "../../shared/model/explaining/explanation.ts";
import type { Model } from "../../shared/model/model.ts";

/** No number takes more characters in JSON. */
const WIDEST = -0.0000012345678901234567;

/** So that the limit is a round number, which a small change to a model leaves alone. */
const STEP = 500;

/** As Lambda counts it: the body is escaped once more, as a string of its response. With a comma to follow. */
const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(JSON.stringify(value))) - '""'.length + 1;

const widestBy = (names: readonly string[]): Record<string, number> =>
  Object.fromEntries(names.map((name) => [name, WIDEST]));

export interface TokenBudget {
  /** How many tokens a request may ask to explain. A model may have any number of lexicons, so each has its own. */
  readonly limit: number;
  /** A term counts, since one that ends inside a link splits it into many tokens. */
  count(text: string, term?: Target): number;
}

export function tokenBudgetOf(model: Model, hasTerm: boolean): TokenBudget {
  const { classes } = (hasTerm && model.data.term) || model.data;
  return {
    limit: tokensThatFit(classes, model.groupNames(hasTerm)),
    count: (text, term) => model.countTokens(text, term),
  };
}

/** When a request is at all its other limits, and every group has a share in every token. */
function tokensThatFit(classes: readonly string[], groups: readonly string[]): number {
  const share = { contribution: WIDEST, logits: widestBy(classes) };
  const token: ExplainedToken = {
    ...share,
    text: "",
    start: LIMITS.explainedBytes,
    end: LIMITS.explainedBytes,
    kind: "punctuation",
    negated: false,
    known: false,
    groups: widestBy(groups),
  };
  const result: Explanation = {
    label: "positive",
    score: WIDEST,
    probabilities: share.logits,
    coverage: WIDEST,
    language: "und",
    baseline: share,
    tokens: [],
  };
  // A control character is the byte that grows most. Ids share the texts' limit.
  const texts = sizeOf("\0".repeat(LIMITS.explainedBytes));
  // An item's longest error is a sentence or two that quote the term.
  const failure = { error: quote("\0".repeat(LIMITS.termBytes)) + " ".repeat(100) };
  const item = Math.max(...[result, failure].map((answer) => sizeOf({ id: "", ...answer })));
  const room = LIMITS.responseBytes - texts - LIMITS.batchTexts * item;
  return STEP * Math.floor(room / sizeOf(token) / STEP);
}
