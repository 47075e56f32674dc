import type { Network } from "../../context/network.ts";
import { InputError, listed, option } from "../../errors.ts";
import { RECIPES, type RecipeName } from "../../features/recipes.ts";
import { type Resources, resourcesFor } from "../../features/resources.ts";
import { checkClasses, classesOf, type Example, type Label, labelsFor, labelsOf } from "../../labels.ts";
import type { StoredIdentifier } from "../../languages/identifier.ts";
import type { Companions, ContextHead, Head, LinearHead } from "../format/model-data.ts";
import { Model } from "../model.ts";
import type { Course } from "./course.ts";
import type { FitSettings } from "./learner.ts";
import { trainContext } from "./train-context.ts";
import { trainLinear } from "./train-linear.ts";
import { trainingLanguages } from "./training-languages.ts";

export interface TrainSettings extends FitSettings {
  readonly recipe?: RecipeName;
  /** A model to start from. Training starts at its weights, and its recipe and classes are kept. */
  readonly from?: Model;
  /** From 2 to 64 classes of the user's own, in place of the sentiments. */
  readonly classes?: readonly string[];
  /** The examples' language, as an ISO 639-1 code. By default it is identified. */
  readonly language?: string;
  /** @internal By default that of the model to start from. */
  readonly identifier?: StoredIdentifier;
  /** @internal Those that `trainingLanguages` has already found. */
  readonly languages?: readonly string[];
  /** @internal Classifiers to carry along, trained on the same resources. */
  readonly companions?: Companions;
  /** @internal For a new context model: a trained network to start from. */
  readonly network?: Network;
}

/** The same examples, resources and settings give the same bytes. */
export async function trainModel(
  examples: readonly Example[],
  offered: Resources,
  settings: TrainSettings = {},
): Promise<Model> {
  const { from, recipe = from?.data.recipe ?? "fast" } = settings;
  const base = from?.data;
  const { identifier = base?.identifier } = settings;
  const labels = base ? inheritedClasses(base, recipe, settings.classes) : classesOf(examples, settings.classes);
  const added = labelsOf(examples, labelsFor(labels)).find((label) => !labels.includes(label));
  if (added) throw new InputError(`The model to start from has no ${added} class. Train without ${option("from")}.`);
  const course: Course = {
    examples,
    labels,
    // A model to start from has weights for every lexicon that it holds.
    resources: resourcesFor(base ? { needs: RECIPES[recipe].needs } : RECIPES[recipe], offered),
    settings,
    from: from?.id,
  };
  const data = {
    languages: settings.languages ?? trainingLanguages(examples, settings.language, identifier, base?.languages),
    ...(recipe === "context"
      ? trainContext(course, base as ContextHead | undefined, settings.network)
      : trainLinear(course, recipe, base as LinearHead | undefined)),
    ...settings.companions,
    identifier,
    languageModels: base?.languageModels,
  };
  return Model.of(data, from?.languageModels.readShipped);
}

function inheritedClasses({ recipe, classes }: Head, wanted: RecipeName, given?: readonly string[]): readonly Label[] {
  if (recipe !== wanted)
    throw new InputError(
      `The model to start from has the ${recipe} recipe, not ${wanted}. Leave out ${option("recipe")}.`,
    );
  if (given && checkClasses(given).toSorted().join() !== classes.toSorted().join())
    throw new InputError(
      `The model to start from has the classes ${listed(classes)}. For others, train without ${option("from")}.`,
    );
  return classes;
}
