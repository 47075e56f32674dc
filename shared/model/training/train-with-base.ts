import { isCompiled, type RecipeName } from "../../features/recipes.ts";
import { type Resources, restrictedTo } from "../../features/resources.ts";
import { classesOf, type Example, hasPolarity, type Label } from "../../labels.ts";
import { languageOf } from "../../languages/language-choice.ts";
import { loadRules } from "../../languages/load-rules.ts";
import { splitterOf } from "../../text/text-reader.ts";
import type { ModelData } from "../format/model-data.ts";
import { Model } from "../model.ts";
import { withLanguages } from "../with-languages.ts";
import type { FitSettings } from "./learner.ts";
import { type TrainSettings, trainModel } from "./train.ts";
import { rowsByModel, trainingLanguages } from "./training-languages.ts";

/** A model that lends a new one its resources and its language identifier. */
export interface Base {
  readonly model: Model;
  /** Whether training also starts from its weights and keeps its classes. Otherwise it starts afresh. */
  readonly isAdapted: boolean;
  /** Adds the user's resources to those that are lent to a model of these languages. */
  readonly extend: (lent: Resources, recipe: RecipeName, languages: readonly string[]) => Promise<Resources>;
  /** Whether `extend` also drops or replaces some of them. */
  readonly replacesResources?: boolean;
  /** Whether it replaces the word vectors, which the model's network has learned to read. */
  readonly replacesVectors?: boolean;
}

export type BaseSettings = Omit<TrainSettings, "from" | "companions" | "network" | "identifier" | "languages">;

/** How both the library and the nightly job train. Each language's rows adapt the model that reads that language. */
export async function trainWithBase(examples: readonly Example[], base: Base, settings: BaseSettings): Promise<Model> {
  if (!base.isAdapted) return trainOne(examples, base, settings);
  const { own, others } = rowsByModel(examples, base.model, settings.language);
  const model = own ? await trainOne(own, base, settings) : base.model;
  const adapted: Model[] = [];
  for (const [language, rows] of others) {
    const other = new Model(base.model.languageModels.bytesOf(language));
    // A recipe that is named is that of the base itself, if that is trained too.
    const recipe = own ? undefined : settings.recipe;
    adapted.push(await trainOne(rows, { ...base, model: other }, { ...settings, language, recipe }));
  }
  return adapted.length > 0 ? withLanguages(model, adapted) : model;
}

/** The languages of all the models that `trainWithBase` would train. */
export function languagesTrained(
  examples: readonly Example[],
  { model, isAdapted }: Pick<Base, "model" | "isAdapted">,
  named?: string,
): readonly string[] {
  const { identifier, languages } = model.data;
  if (!isAdapted) return trainingLanguages(examples, named, identifier);
  const { own, others } = rowsByModel(examples, model, named);
  return [...(own ? trainingLanguages(own, named, identifier, languages) : []), ...others.keys()];
}

async function trainOne(examples: readonly Example[], base: Base, settings: BaseSettings): Promise<Model> {
  const from = base.isAdapted ? base.model : undefined;
  const { data } = base.model;
  const { identifier, term, targets, resources: whole } = data;
  const classes = from ? from.data.classes : classesOf(examples, settings.classes);
  const languages = trainingLanguages(examples, settings.language, identifier, from?.data.languages);
  const recipe = settings.recipe ?? from?.data.recipe ?? usualRecipe(languages, settings);
  const lent = from ? await withRulesOf(languages, data) : await usablePart(base.model, examples, languages, classes);
  const keepsCompanions = isCompiled(recipe) && lent === whole && !base.replacesResources;
  return trainModel(examples, await base.extend(lent, recipe, languages), {
    ...settings,
    recipe,
    from,
    languages,
    identifier,
    companions: keepsCompanions ? { term, targets } : undefined,
    network: data.recipe === "context" && !base.replacesVectors ? data.layer.network : undefined,
  });
}

/** A model that is adapted to another language alone takes that one's rules, if it has any. */
async function withRulesOf([code]: readonly string[], { languages, resources }: ModelData): Promise<Resources> {
  const rules = languages.length > 0 && !languages.includes(code) ? await loadRules(code) : undefined;
  return rules ? { ...resources, language: rules.language } : resources;
}

/** Whether they set the solver or the feature groups, which the context layer lacks. */
export const hasLinearSettings = ({ cost, loss, tolerance, without }: FitSettings): boolean =>
  (cost ?? loss ?? tolerance ?? without?.[0]) !== undefined;

/** The context layer needs word vectors, and the shipped ones are English. */
const usualRecipe = (languages: readonly string[], settings: FitSettings): RecipeName =>
  languages.includes("en") && !hasLinearSettings(settings) ? "context" : "fast";

/**
 * The part of the shipped resources that a new model can use. One of a shipped language gets that language's. Of the English
 * ones, any other keeps only the words of its rows, and emoji and other signs. Only English sentiment needs the lexicons' bigrams,
 * which are most of their size.
 */
export async function usablePart(
  model: Model,
  examples: readonly Example[],
  languages: readonly string[],
  classes: readonly Label[],
): Promise<Resources> {
  const [english, { languageModels }] = [model.data.resources, model];
  if (languages.length === 0 || languages.includes("en"))
    return hasPolarity(classes) ? english : restrictedTo(english, () => true);
  const [commonest] = languages;
  if (languageModels.codes.includes(commonest)) return languageModels.storedDataOf(commonest).resources;
  const language = await languageOf({ language: commonest });
  const [formsOf, seen] = [splitterOf(language), new Set<string>()];
  for (const { text } of examples) for (const form of formsOf(text)) seen.add(form);
  return { ...restrictedTo(english, (word) => seen.has(word) || !/[a-z]{2}/.test(word)), language };
}
