import { Extractor } from "../features/extractor.ts";
import { ContextBooker } from "./explaining/context-booker.ts";
import { type Booker, Explainer } from "./explaining/explainer.ts";
import { LinearBooker } from "./explaining/linear-booker.ts";
import { type ModelData, recipeOf } from "./format/model-data.ts";
import { ContextMargins } from "./scoring/context-margins.ts";
import { LinearMargins } from "./scoring/linear-margins.ts";
import type { Margins } from "./scoring/margins.ts";
import { Verdict } from "./scoring/result.ts";
import { type Judge, Scorer } from "./scoring/scorer.ts";

/** A head made ready to run. */
export interface Classifier extends Judge {
  readonly explainer: Explainer;
}

/** The models that take the texts of other languages. */
export interface OtherLanguages {
  readonly codes: readonly string[];
  dataOf(language: string): ModelData;
}

/** Each of the `others` is loaded when a text first needs it. */
export function scorerOf(data: ModelData, others?: OtherLanguages): Scorer<Classifier> {
  const own = classifierOf(data);
  const loaders = others?.codes.map((code) => [code, () => classifierOf(others.dataOf(code), own.extractor)] as const);
  return new Scorer(own, new Map(loaders));
}

function classifierOf(data: ModelData, beside?: Extractor): Classifier {
  const { classes, classShares, calibration } = data;
  const extractor = new Extractor(recipeOf(data), data.resources, beside);
  const [margins, booker] = workingsOf(data, extractor);
  const offsets = calibration.offsets.map((offset, k) => offset + calibration.scales[k] * margins.bias[k]);
  const verdict = new Verdict(classes, classShares, { ...calibration, offsets });
  return { data, extractor, margins, verdict, explainer: new Explainer(data, extractor.tokens, booker) };
}

function workingsOf(data: ModelData, extractor: Extractor): [Margins, Booker] {
  if (data.recipe === "context") {
    const margins = new ContextMargins(data, extractor.tokens);
    return [margins, new ContextBooker(margins, extractor.tokens, data.classes.length)];
  }
  const margins = new LinearMargins(data, extractor);
  return [margins, new LinearBooker(data, data.resources.vocabulary, extractor, margins.sink)];
}
