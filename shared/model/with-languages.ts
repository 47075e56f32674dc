import { InputError, listed, option } from "../errors.ts";
import { isCompiled } from "../features/recipes.ts";
import { languageName } from "../languages/codes.ts";
import { Model } from "./model.ts";

/** A model that hands each text in a language of one of the `others` to that one, but for its own. Its file holds them all. */
export async function withLanguages(model: Model, others: readonly Model[]): Promise<Model> {
  const languageModels = { ...model.data.languageModels };
  const [own] = model.data.languages;
  for (const other of others) {
    checkFit(model, other);
    const gained = (await modelsIn(other)).filter(([language]) => language !== own);
    if (gained.length === 0)
      throw new InputError(`Both models read ${languageName(own)}. Give the one that should read it first.`);
    Object.assign(languageModels, Object.fromEntries(gained));
  }
  return model.with({ ...model.data, languageModels });
}

/** The model itself, and those that its file holds besides. */
async function modelsIn(model: Model): Promise<(readonly [language: string, bytes: Uint8Array | string])[]> {
  // It is only ever asked for whole texts whose language is known.
  const { identifier, term, targets, languageModels = {}, ...data } = model.data;
  const { bytes } = await Model.of(data);
  const held = Object.entries(languageModels).filter(([, each]) => typeof each !== "string");
  return [...data.languages.map((language) => [language, bytes] as const), ...held];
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
