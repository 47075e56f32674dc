import { isCompiled } from "../../shared/features/recipes.ts";
import { LIMITS } from "../../shared/limits.ts";
import { asksForDetails, type Model, type Outline, type ScoreOptions } from "../../shared/model/model.ts";
import { findTargets } from "../../shared/model/targets/target-opinions.ts";
import { sentencesIn } from "../../shared/text/sentences.ts";
import { budgetToExplain, detailsToAnswer, textsToScore } from "./answer-budget.ts";
import { HttpError } from "./http-error.ts";
import { type Item, orError, soundOf } from "./items.ts";

interface Work extends ScoreOptions {
  readonly items: readonly Item[];
  readonly explain?: boolean;
}

/** Refuses, before any scoring, a request that would hold the server for seconds or whose answer might not fit. */
export function checkLimits(model: Model, work: Work): void {
  const explained = checkTexts(model, work);
  if (hasDetails(work)) checkDetails(model, work, explained);
}

export const hasDetails = (work: Work): boolean =>
  asksForDetails(work) || soundOf(work.items).some(({ target }) => target !== undefined);

function checkDetails(
  model: Model,
  { items, term, targets, target, sentences }: Work,
  explained?: readonly Outline[],
): void {
  const kind = "with targets or sentences";
  const sound = soundOf(items).map((item) => ({ text: item.text, target: item.target ?? target }));
  const spellings = (targets ?? []).flatMap((each) =>
    typeof each === "string" ? each : [each.name, ...(each.spellings ?? [])],
  );
  checkTotal([spellings.length], LIMITS.requestSpellings, kind, "names and spellings");
  const texts = [...spellings, ...sound.flatMap(({ text, target = "" }) => [text, target])];
  checkTotal(
    texts.map((text) => Buffer.byteLength(text)),
    LIMITS.uncompiledBytes,
    kind,
    "bytes of text and names",
  );
  model.checkTargets({ targets, target: sound.find((item) => item.target !== undefined)?.target });
  const names = new Set<string>();
  const counts = sound.map(({ text, target }) => {
    const found = orError(() => findTargets(text, { targets, target }));
    if ("error" in found) return 0;
    const named = [...(found.own === undefined ? [] : [found.own]), ...found.mentions.map(({ name }) => name)];
    for (const name of named) names.add(name);
    return named.length + (sentences ? sentencesIn(text).length : 0);
  });
  const limit = detailsToAnswer(model, term !== undefined, { texts: items.length, explained, names });
  checkTotal(counts, limit, "like this one", "mentions and sentences");
}

/** Returns what is to be explained, if anything is. */
function checkTexts(model: Model, { items, term, explain, language }: Work): Outline[] | undefined {
  const texts = soundOf(items).map(({ text }) => text);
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
    // The term matters to the count: one that ends inside a link splits it into many tokens.
    const outlines = texts
      .map((text) => orError(() => model.outlineOf(text, { term, language })))
      .filter((each) => "tokens" in each);
    const budget = budgetToExplain(model, hasTerm, outlines);
    const kind = hasTerm ? "to explain a term" : "to explain";
    checkTotal([items.length], budget.texts, kind, "texts with this model");
    const counts = outlines.map(({ tokens }) => tokens);
    checkTotal(counts, budget.tokens, kind, "tokens with this model");
    return outlines;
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
