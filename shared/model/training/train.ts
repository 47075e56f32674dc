import { InputError, listed, option } from "../../errors.ts";
import { Extractor } from "../../features/extractor.ts";
import { RECIPES, type RecipeName } from "../../features/recipes.ts";
import { type Resources, resourcesFor, withVocabulary } from "../../features/resources.ts";
import { checkClasses, classesOf, type Example, type Label, labelsFor, labelsOf } from "../../labels.ts";
import type { StoredIdentifier } from "../../languages/identifier.ts";
import { PerfectTable } from "../../tables/perfect-table.ts";
import { firstCostOf, type Head, recipeOf } from "../format/model-data.ts";
import { Model } from "../model.ts";
import { compile } from "./compile.ts";
import { DEFAULT_FOLDS, type FitSettings, Learner } from "./learner.ts";
import { trainingLanguages } from "./training-languages.ts";
import { strongest, updated, weightTable } from "./weight-table.ts";

export interface TrainSettings extends FitSettings {
  readonly recipe?: RecipeName;
  /** A model to start from. The solver is regularised toward its weights, and its recipe and classes are kept. */
  readonly from?: Model;
  /** From 2 to 64 classes of the user's own, in place of the sentiments. */
  readonly classes?: readonly string[];
  /** The examples' language, as an ISO 639-1 code. By default it is identified. */
  readonly language?: string;
  /** @internal By default that of the model to start from. */
  readonly identifier?: StoredIdentifier;
  /** @internal Those that `trainingLanguages` has already found. */
  readonly languages?: readonly string[];
  /** @internal A term model to carry along, trained on the same resources. */
  readonly term?: Head;
}

/** The same examples, resources and settings give the same bytes. */
export async function trainModel(
  examples: readonly Example[],
  offered: Resources,
  settings: TrainSettings = {},
): Promise<Model> {
  const { from, recipe: name = from?.data.recipe ?? "fast", onProgress, seed = 1 } = settings;
  const base = from?.data;
  const recipe = base ? recipeOf(base) : RECIPES[name];
  const { identifier = base?.identifier } = settings;
  const labels = base ? inheritedClasses(base, name, settings.classes) : classesOf(examples, settings.classes);
  const present = labelsOf(examples, labelsFor(labels));
  const added = present.find((label) => !labels.includes(label));
  if (added) throw new InputError(`The model to start from has no ${added} class. Train without ${option("from")}.`);
  // A model to start from has weights for every lexicon that it holds.
  const needed = resourcesFor(base ? { needs: recipe.needs } : recipe, offered);
  const learner = new Learner(recipe, needed, examples, onProgress);
  const task = learner.taskOf([...examples.keys()], labels, base);
  const loss = learner.lossOf(task, settings);
  const tuning = learner.tune(task, settings);

  onProgress?.("Training");
  const { set } = learner;
  const learned = {
    features: set.features,
    weights: learner.solve(task, { ...settings, cost: tuning.cost }),
    classCount: labels.length,
  };
  // Rows that lack a class say nothing of it, and would only teach the model never to answer with it.
  const absent = [...labels.keys()].filter((k) => !present.includes(labels[k]));
  const { calibration, classShares } = tuning;
  const most = recipe.mostFeatures ?? Infinity;
  const weights = base ? updated(base.weights, learned, absent, most) : weightTable([strongest(learned, most)]);

  onProgress?.("Compiling");
  const resources = withVocabulary(needed, set.newWords);
  const extractor = new Extractor(recipe, resources);
  const bigramTables = [...resources.lexicons, ...(base?.compiled ? [base.compiled] : [])];
  const bigramKeys = (): Int32Array[] => [
    set.bigramKeys,
    ...bigramTables.map(({ bigrams }) => new PerfectTable(bigrams).keys()),
  ];
  const { accuracy, macroRecall, fAvg } = tuning.metrics;
  return Model.of({
    languages: settings.languages ?? trainingLanguages(examples, settings.language, identifier, base?.languages),
    recipe: name,
    parameters: recipe.parameters,
    classes: labels,
    classShares,
    calibration,
    training: {
      rowsByLabel: Object.fromEntries(labels.map((label) => [label, tuning.metrics.classes[label].count])),
      loss,
      cost: tuning.cost,
      seed,
      folds: settings.folds ?? DEFAULT_FOLDS,
      without: settings.without,
      crossValidated: { accuracy, macroRecall, fAvg },
      from: from?.id,
      firstCost: base && firstCostOf(base),
    },
    resources,
    weights,
    certainty: learner.certainty(task, tuning.cost, loss),
    compiled: extractor.compiles ? compile(extractor, { weights, calibration, resources }, bigramKeys()) : undefined,
    term: settings.term,
    identifier,
  });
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
