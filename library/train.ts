import { InputError, option } from "../shared/errors.ts";
import type { Example } from "../shared/labels.ts";
import type { Model } from "../shared/model/model.ts";
import {
  type Base,
  type BaseSettings,
  languagesTrained,
  trainWithBase,
} from "../shared/model/training/train-with-base.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import { resourceChooser } from "./choose-resources.ts";
import { gatherResources, type ResourceOptions } from "./gather-resources.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface TrainOptions extends BaseSettings, ResourceOptions, Pick<ReadOptions, "onNote"> {
  /** A model to start from. Its resources are kept, and any lexicons that are named join them. */
  readonly from?: ModelSource;
}

export async function train(examples: readonly Example[], options: TrainOptions = {}): Promise<Model> {
  const isAdapted = options.from !== undefined;
  const { lexicons: named = [], clusters, vectors, negators, stopWords } = options;
  if (isAdapted && vectors !== undefined) {
    throw new InputError(
      `The weights of the model to start from fit only its own word vectors. Leave out ${option("vectors")} to adapt ` +
        `it, or ${option("from")} to train a new model on yours.`,
    );
  }
  const model = await loadModel(options.from);
  const lexicons = isAdapted || named.length === 0 ? ["default", ...named] : named;
  const optionsFor = await resourceChooser({ ...options, lexicons }, () =>
    languagesTrained(examples, { model, isAdapted }, options.language),
  );
  const base: Base = {
    model,
    isAdapted,
    extend: (lent, recipe, languages) => gatherResources(recipe, lent, optionsFor(languages, lent)),
    replacesResources: !lexicons.includes("default") || Boolean(clusters ?? vectors ?? negators ?? stopWords),
    replacesVectors: vectors !== undefined,
  };
  // Only the linear recipes read clusters. On new vectors, a network would have to be learned from the rows alone.
  const { recipe = (clusters ?? vectors) !== undefined && !isAdapted ? "fast" : undefined } = options;
  return trainWithBase(examples, base, { ...options, recipe });
}
