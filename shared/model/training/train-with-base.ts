import { isCompiled, type RecipeName } from "../../features/recipes.ts";
import { type Resources, restrictedTo } from "../../features/resources.ts";
import { classesOf, type Example, hasPolarity, type Label } from "../../labels.ts";
import { normalForms } from "../../text/normal-forms.ts";
import type { Model } from "../model.ts";
import type { FitSettings } from "./learner.ts";
import { type TrainSettings, trainModel } from "./train.ts";
import { trainingLanguages } from "./training-languages.ts";

/** A model that lends a new one its resources and its language identifier. */
export interface Base {
  readonly model: Model;
  /** Whether training also starts from its weights and keeps its classes. Otherwise it starts afresh. */
  readonly isAdapted: boolean;
  /** Adds the user's resources to those that are lent. */
  readonly extend: (lent: Resources, recipe: RecipeName) => Promise<Resources>;
  /** Whether `extend` also drops or replaces some of them. */
  readonly replacesResources?: boolean;
}

export type BaseSettings = Omit<TrainSettings, "from" | "companions" | "network" | "identifier" | "languages">;

/** How both the library and the nightly job train. */
export async function trainWithBase(examples: readonly Example[], base: Base, settings: BaseSettings): Promise<Model> {
  const from = base.isAdapted ? base.model : undefined;
  const { data } = base.model;
  const { identifier, term, targets, resources: whole } = data;
  const classes = from ? from.data.classes : classesOf(examples, settings.classes);
  const languages = trainingLanguages(examples, settings.language, identifier, from?.data.languages);
  const recipe = settings.recipe ?? from?.data.recipe ?? usualRecipe(languages, settings);
  const lent = from ? whole : usablePart(whole, examples, languages, classes);
  const keepsCompanions = isCompiled(recipe) && lent === whole && !base.replacesResources;
  return trainModel(examples, await base.extend(lent, recipe), {
    ...settings,
    recipe,
    from,
    languages,
    identifier,
    companions: keepsCompanions ? { term, targets } : undefined,
    network: data.recipe === "context" ? data.layer.network : undefined,
  });
}

/** Whether they set the solver or the feature groups, which the context layer lacks. */
export const hasLinearSettings = ({ cost, loss, tolerance, without }: FitSettings): boolean =>
  (cost ?? loss ?? tolerance ?? without?.[0]) !== undefined;

/** The context layer needs word vectors, and the shipped ones are English. */
const usualRecipe = (languages: readonly string[], settings: FitSettings): RecipeName =>
  languages.includes("en") && !hasLinearSettings(settings) ? "context" : "fast";

/**
 * The part of the shipped resources that a new model can use. They are English, so a model of another language keeps only
 * the words of its rows, and emoji and other signs. Only English sentiment needs the lexicons' bigrams, which are most of
 * their size.
 */
function usablePart(
  shipped: Resources,
  examples: readonly Example[],
  languages: readonly string[],
  classes: readonly Label[],
): Resources {
  if (languages.length === 0 || languages.includes("en"))
    return hasPolarity(classes) ? shipped : restrictedTo(shipped, () => true);
  const seen = new Set<string>();
  for (const { text } of examples) for (const form of normalForms(text)) seen.add(form);
  return restrictedTo(shipped, (word) => seen.has(word) || !/[a-z]{2}/.test(word));
}
