// An answer names every class for each text, and every class and feature group for each explained token.
// So how much fits in one depends on the model.

import { quote } from "../../shared/errors.ts";
import { type Label, UNKNOWN_LABEL } from "../../shared/labels.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Contribution, ExplainedToken } from "../../shared/model/explaining/explanation.ts";
import type { Model, Outline } from "../../shared/model/model.ts";
import type { Result } from "../../shared/model/scoring/result.ts";

/** No number takes more characters in JSON. */
const WIDEST = -0.0000012345678901234567;
/** What a control character becomes when it is escaped twice. No byte grows more. */
const ESCAPED_BYTE = String.raw`\\u0000`.length;
/** An answer's bytes, less its headers and the model's id. */
const CAPACITY = LIMITS.responseBytes - 1000;
/** The texts that are explained and their ids come back in the answer, and share one limit. */
const EXPLAINED_CAPACITY = CAPACITY - LIMITS.explainedBytes * ESCAPED_BYTE;

/** As Lambda counts it: the body is escaped once more, as a string of its response. With a comma to follow. */
const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(JSON.stringify(value))) - '""'.length + 1;

/** An item's longest error is a sentence or two that quote the term or a target. */
const FAILURE_BYTES = sizeOf({ id: "", error: quote("\0".repeat(LIMITS.termBytes)) + " ".repeat(110) });

/** How many texts a request may ask to score. */
export function textsToScore(model: Model, hasTerm: boolean): number {
  return Math.min(LIMITS.batchTexts, roundedDown(CAPACITY / scoredBytes(model, hasTerm)));
}

/**
 * How much a request with this mix of texts may ask to explain, if it is at all its other limits and every group has a share
 * in every token.
 */
export function budgetToExplain(
  model: Model,
  hasTerm: boolean,
  outlines: readonly Outline[],
): { texts: number; tokens: number } {
  const { item, token } = explanationBytes(model, hasTerm, outlines);
  // At least half is left for the tokens.
  const texts = Math.min(LIMITS.batchTexts, roundedDown(EXPLAINED_CAPACITY / 2 / item));
  return { texts, tokens: roundedDown((EXPLAINED_CAPACITY - texts * item) / token) };
}

/** How many targets and sentences fit beside the rest of an answer. */
export function detailsToAnswer(
  model: Model,
  hasTerm: boolean,
  { texts, explained, names }: { texts: number; explained?: readonly Outline[]; names: Iterable<string> },
): number {
  const { item, token } = explanationBytes(model, hasTerm, explained ?? []);
  const free =
    explained === undefined
      ? CAPACITY - texts * scoredBytes(model, hasTerm)
      : EXPLAINED_CAPACITY - texts * item - tokensIn(explained) * token;
  const { coverage, language, ...opinion } = widestResult(model.data.classes);
  let widest = sizeOf({ start: LIMITS.textBytes, end: LIMITS.textBytes, ...opinion });
  for (const name of names) widest = Math.max(widest, sizeOf({ name, ...opinion }));
  const lists = texts * sizeOf({ targets: [], sentences: [], mixed: false });
  return Math.max(0, Math.min(LIMITS.requestDetails, roundedDown((free - lists) / widest)));
}

const scoredBytes = (model: Model, hasTerm: boolean): number =>
  itemBytes(widestResult(classesFor(model, hasTerm))) + LIMITS.idBytes * ESCAPED_BYTE;

const tokensIn = (outlines: readonly Outline[]): number => outlines.reduce((sum, { tokens }) => sum + tokens, 0);

/** The size of an item without its tokens, and the mean size of a token. Each language's model has groups of its own. */
function explanationBytes(
  model: Model,
  hasTerm: boolean,
  outlines: readonly Outline[],
): { item: number; token: number } {
  const classes = classesFor(model, hasTerm);
  const baseline: Contribution = { contribution: WIDEST, logits: widestBy(classes) };
  const token: ExplainedToken = {
    ...baseline,
    text: "",
    start: LIMITS.explainedBytes,
    end: LIMITS.explainedBytes,
    kind: "punctuation",
    negated: false,
    known: false,
    groups: {},
  };
  const groupBytes = outlines.reduce(
    (sum, { tokens, groups }) => sum + tokens * (sizeOf(widestBy(groups)) - sizeOf({})),
    0,
  );
  return {
    item: itemBytes({ ...widestResult(classes), baseline, tokens: [] }),
    token: sizeOf(token) + groupBytes / (tokensIn(outlines) || 1),
  };
}

const classesFor = ({ data }: Model, hasTerm: boolean): readonly Label[] => ((hasTerm && data.term) || data).classes;

const widestBy = (names: readonly string[]): Record<string, number> =>
  Object.fromEntries(names.map((name) => [name, WIDEST]));

function widestResult(classes: readonly Label[]): Result {
  const label = classes.reduce((widest, name) => (sizeOf(name) > sizeOf(widest) ? name : widest), UNKNOWN_LABEL);
  return { label, score: WIDEST, probabilities: widestBy(classes), coverage: WIDEST, language: "und" };
}

/** The size of that answer or of an error in its place, with an empty id. */
const itemBytes = (answer: object): number => Math.max(sizeOf({ id: "", ...answer }), FAILURE_BYTES);

/** A limit is a round number, so that a small change to a model leaves it alone. */
function roundedDown(count: number): number {
  const step = count >= 1000 ? 500 : 10;
  return step * Math.floor(count / step);
}
