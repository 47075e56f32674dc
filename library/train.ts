import type { Example } from "../shared/labels.ts";
import { classesOf } from "../shared/labels.ts";
import type { Model } from "../shared/model/model.ts";
import { type TrainSettings, trainModel } from "../shared/model/training/train.ts";
import { trainingLanguages } from "../shared/model/training/training-languages.ts";
import { gatherResources, type ResourceOptions, usablePart } from "./gather-resources.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface TrainOptions
  extends Omit<TrainSettings, "from" | "term" | "identifier" | "languages">,
    ResourceOptions {
  /** A model to start from. Its resources are kept, and any lexicons that are named join them. */
  readonly from?: ModelSource;
}

export async function train(examples: readonly Example[], options: TrainOptions = {}): Promise<Model> {
  const base = await loadModel(options.from);
  const from = options.from === undefined ? undefined : base;
  const { recipe = base.data.recipe, lexicons: named = [], clusters, negators, stopWords } = options;
  const lexicons = from || named.length === 0 ? ["default", ...named] : named;
  const { identifier, term, resources: own } = base.data;
  const classes = from ? from.data.classes : classesOf(examples, options.classes);
  const languages = trainingLanguages(examples, options.language, identifier, from?.data.languages);
  const offered = from ? own : usablePart(own, examples, languages, classes);
  const resources = await gatherResources(recipe, offered, { ...options, lexicons });
  // The term classifier is of use only beside the resources that it was trained with.
  const keepsTerm =
    recipe === "fast" && offered === own && lexicons.includes("default") && !(clusters ?? negators ?? stopWords);
  return trainModel(examples, resources, {
    ...options,
    from,
    languages,
    identifier,
    term: keepsTerm ? term : undefined,
  });
}
