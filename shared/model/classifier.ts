import { Extractor } from "../features/extractor.ts";
import { Explainer } from "./explaining/explainer.ts";
import { type ModelData, recipeOf } from "./format/model-data.ts";
import { MarginSink } from "./scoring/margin-sink.ts";
import { Scorer } from "./scoring/scorer.ts";

/** A head made ready to run. */
export interface Classifier {
  readonly extractor: Extractor;
  readonly scorer: Scorer;
  readonly explainer: Explainer;
}

export function classifierOf(data: ModelData): Classifier {
  const extractor = new Extractor(recipeOf(data), data.resources);
  const sink = new MarginSink(extractor.tokens, data.weights);
  const scorer = new Scorer(data, extractor, sink);
  return { extractor, scorer, explainer: new Explainer(data, extractor, sink) };
}
