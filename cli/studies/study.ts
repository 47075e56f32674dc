import { gatherResources, type ResourceOptions } from "../../library/gather-resources.ts";
import { loadModel } from "../../library/load-model.ts";
import { Study } from "../../shared/experiments/study.ts";
import type { RecipeName } from "../../shared/features/recipes.ts";
import type { Example } from "../../shared/labels.ts";
import type { Progress } from "../../shared/progress.ts";

export interface StudyOptions extends ResourceOptions {
  readonly recipe?: RecipeName;
  readonly classes?: readonly string[];
  readonly onProgress?: Progress;
}

/** `sets` are the training examples and then any test sets. */
export async function openStudy(sets: readonly (readonly Example[])[], options: StudyOptions): Promise<Study> {
  const { recipe = "fast", onProgress } = options;
  return new Study(
    recipe,
    await gatherResources(recipe, (await loadModel()).data.resources, options),
    sets,
    onProgress,
    options.classes,
  );
}
