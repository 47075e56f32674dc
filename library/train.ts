import type { Example } from "../shared/labels.ts";
import type { Model } from "../shared/model/model.ts";
import { type Base, type BaseSettings, trainWithBase } from "../shared/model/training/train-with-base.ts";
import { gatherResources, type ResourceOptions } from "./gather-resources.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface TrainOptions extends BaseSettings, ResourceOptions {
  /** A model to start from. Its resources are kept, and any lexicons that are named join them. */
  readonly from?: ModelSource;
}

export async function train(examples: readonly Example[], options: TrainOptions = {}): Promise<Model> {
  const model = await loadModel(options.from);
  const isAdapted = options.from !== undefined;
  const { lexicons: named = [], clusters, negators, stopWords } = options;
  const lexicons = isAdapted || named.length === 0 ? ["default", ...named] : named;
  const base: Base = {
    model,
    isAdapted,
    extend: (lent, recipe) => gatherResources(recipe, lent, { ...options, lexicons }),
    replacesResources: !lexicons.includes("default") || Boolean(clusters ?? negators ?? stopWords),
  };
  // Only the linear recipes read clusters.
  const { recipe = clusters !== undefined && !isAdapted ? "fast" : undefined } = options;
  return trainWithBase(examples, base, { ...options, recipe });
}
