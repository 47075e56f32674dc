import { isCompiled } from "../../shared/features/recipes.ts";
import type { Target } from "../../shared/labels.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Model } from "../../shared/model/model.ts";
import { budgetToExplain, textsToScore } from "./answer-budget.ts";
import { HttpError } from "./http-error.ts";
import { type Item, orError, textsOf } from "./items.ts";

interface Work {
  readonly items: readonly Item[];
  readonly term?: Target;
  readonly explain?: boolean;
}

/** Refuses, before any scoring, a request that would hold the server for seconds or whose answer might not fit. */
export function checkLimits(model: Model, { items, term, explain }: Work): void {
  const texts = textsOf(items);
  const sizes = texts.map((text) => Buffer.byteLength(text));
  if (typeof term === "string" && Buffer.byteLength(term) > LIMITS.termBytes) {
    throw new HttpError(413, `A term may have ${LIMITS.termBytes} bytes. Give a longer one by its place in the text.`);
  }
  const { recipe } = model.data;
  const hasTerm = term !== undefined;
  if (explain) {
    // Ids count with the texts, since both come back in the answer.
    const ids = items.flatMap(({ id }) => (id === undefined ? [] : Buffer.byteLength(String(id))));
    const unit = ids.length > 0 ? "bytes of text and ids" : "bytes of text";
    checkTotal([...sizes, ...ids], LIMITS.explainedBytes, "to explain", unit);
    const budget = budgetToExplain(model, hasTerm);
    const kind = hasTerm ? "to explain a term" : "to explain";
    checkTotal([items.length], budget.texts, kind, "texts with this model");
    // The term matters to the count: one that ends inside a link splits it into many tokens.
    const counts = texts
      .map((text) => orError(() => model.countTokens(text, term)))
      .filter((each) => typeof each === "number");
    checkTotal(counts, budget.tokens, kind, "tokens with this model");
    return;
  }
  if (items.length > 1) checkTotal([items.length], textsToScore(model, hasTerm), "to score", "texts with this model");
  if (hasTerm || !isCompiled(recipe)) {
    checkTotal(sizes, LIMITS.uncompiledBytes, hasTerm ? "with a term" : `to the ${recipe} recipe`, "bytes of text");
  }
}

function checkTotal(amounts: readonly number[], limit: number, kind: string, unit: string): void {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  if (total > limit)
    throw new HttpError(413, `A request ${kind} may have ${limit} ${unit}, not ${total}. Split it up.`);
}
