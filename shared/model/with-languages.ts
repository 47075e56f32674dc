import { InputError, listed, option } from "../errors.ts";
import { isCompiled } from "../features/recipes.ts";
import { Model } from "./model.ts";

/** A model that hands each text in the language of one of the `others` to that one. Its file holds them all. */
export async function withLanguages(model: Model, others: readonly Model[]): Promise<Model> {
  const languageModels = { ...model.data.languageModels };
  for (const other of others) {
    checkFit(model, other);
    // It is only ever asked for whole texts whose language is known.
    const { identifier, term, targets, languageModels: _, ...data } = other.data;
    const { bytes } = await Model.of(data);
    for (const language of data.languages) languageModels[language] = bytes;
  }
  return model.with({ ...model.data, languageModels });
}

function checkFit({ data }: Model, { data: other }: Model): void {
  const slow = [data.recipe, other.recipe].find((recipe) => !isCompiled(recipe));
  if (slow) throw new InputError(`A model of the ${slow} recipe cannot be joined with others. Use context or fast.`);
  if (other.classes.join() !== data.classes.join()) {
    throw new InputError(
      `Joined models need the same classes, and these have ${listed(data.classes)}, and ${listed(other.classes)}.`,
    );
  }
  if (other.languages.length === 0) {
    throw new InputError(
      `A model that records no language cannot be joined to another. Train it with ${option("language")}.`,
    );
  }
}
