import { Extractor } from "../features/extractor.ts";
import { ContextBooker } from "./explaining/context-booker.ts";
import { type Booker, Explainer } from "./explaining/explainer.ts";
import { LinearBooker } from "./explaining/linear-booker.ts";
import { type ModelData, recipeOf } from "./format/model-data.ts";
import { ContextMargins } from "./scoring/context-margins.ts";
import { LinearMargins } from "./scoring/linear-margins.ts";
import { type Margins, Scorer } from "./scoring/scorer.ts";

/** A head made ready to run. */
export interface Classifier {
  readonly extractor: Extractor;
  readonly scorer: Scorer;
  readonly explainer: Explainer;
}

export function classifierOf(data: ModelData): Classifier {
  const extractor = new Extractor(recipeOf(data), data.resources);
  const [margins, booker] = workingsOf(data, extractor);
  return {
    extractor,
    scorer: new Scorer(data, extractor, margins),
    explainer: new Explainer(data, extractor.tokens, booker),
  };
}

function workingsOf(data: ModelData, extractor: Extractor): [Margins, Booker] {
  if (data.recipe === "context") {
    const margins = new ContextMargins(data, extractor.tokens);
    return [margins, new ContextBooker(margins, extractor.tokens, data.classes.length)];
  }
  const margins = new LinearMargins(data, extractor);
  return [margins, new LinearBooker(data, data.resources.vocabulary, extractor, margins.sink)];
}
