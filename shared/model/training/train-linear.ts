import { Extractor } from "../../features/extractor.ts";
import { type LinearRecipeName, RECIPES } from "../../features/recipes.ts";
import { withVocabulary } from "../../features/resources.ts";
import { PerfectTable } from "../../tables/perfect-table.ts";
import { firstCostOf, type LinearHead, recipeOf } from "../format/model-data.ts";
import { compile } from "./compile.ts";
import { type Course, outlineOf, type Trained } from "./course.ts";
import { Learner } from "./learner.ts";
import { strongest, updated, weightTable } from "./weight-table.ts";

/** With a `base`, the solver is regularised toward its weights. */
export function trainLinear(course: Course, name: LinearRecipeName, base?: LinearHead): Trained<LinearHead> {
  const { examples, labels, settings } = course;
  const { onProgress, without } = settings;
  const recipe = base
    ? recipeOf(base)
    : { ...RECIPES[name], parameters: settings.parameters ?? RECIPES[name].parameters };
  const learner = new Learner(recipe, course.resources, examples, onProgress);
  const task = learner.taskOf([...examples.keys()], labels, base);
  const loss = learner.lossOf(task, settings);
  const tuning = learner.tune(task, settings);
  const { cost, calibration } = tuning;

  onProgress?.("Training");
  const { set } = learner;
  const learned = {
    features: set.features,
    weights: learner.solve(task, { ...settings, cost }),
    classCount: labels.length,
  };
  // Rows that lack a class say nothing of it, and would only teach the model never to answer with it.
  const absent = [...labels.keys()].filter((k) => !task.classes.includes(k));
  const most = settings.mostFeatures ?? recipe.mostFeatures ?? Infinity;
  const weights = base ? updated(base.weights, learned, absent, most) : weightTable([strongest(learned, most)]);

  onProgress?.("Compiling");
  const resources = withVocabulary(course.resources, set.newWords);
  const extractor = new Extractor(recipe, resources);
  const bigramTables = [...resources.lexicons, ...(base?.compiled ? [base.compiled] : [])];
  const bigramKeys = (): Int32Array[] => [
    set.bigramKeys,
    ...bigramTables.map(({ bigrams }) => new PerfectTable(bigrams).keys()),
  ];
  const outline = outlineOf(course, tuning);
  return {
    recipe: name,
    parameters: recipe.parameters,
    ...outline,
    training: { ...outline.training, loss, cost, without, firstCost: base && firstCostOf(base) },
    resources,
    weights,
    certainty: learner.certainty(task, cost, loss),
    compiled: extractor.compiles ? compile(extractor, { weights, calibration, resources }, bigramKeys()) : undefined,
  };
}
