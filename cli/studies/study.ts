import { resourceChooser } from "../../library/choose-resources.ts";
import { gatherResources, type ResourceOptions } from "../../library/gather-resources.ts";
import { loadModel } from "../../library/load-model.ts";
import { Study } from "../../shared/experiments/study.ts";
import type { RecipeName } from "../../shared/features/recipes.ts";
import type { Example } from "../../shared/labels.ts";
import { usablePart } from "../../shared/model/training/train-with-base.ts";
import { choiceWithLexicons } from "./lexicon-folder.ts";

export interface StudyOptions extends ResourceOptions {
  readonly recipe?: RecipeName;
  readonly language?: string;
  readonly onNote?: (note: string) => void;
  readonly classes?: readonly string[];
}

/** `sets` are the training examples and then any test sets. */
export async function openStudy(sets: readonly (readonly Example[])[], options: StudyOptions): Promise<Study> {
  const { recipe = "fast", onProgress } = options;
  const model = await loadModel();
  const { language = "en" } = await choiceWithLexicons(options.lexicons ?? [], options);
  const lent = language === "en" ? model.data.resources : await usablePart(model, sets[0], [language], []);
  const optionsFor = await resourceChooser(options, () => [language]);
  return new Study(
    recipe,
    await gatherResources(recipe, lent, optionsFor([language], lent)),
    sets,
    onProgress,
    options.classes,
  );
}
