import { InputError, listed } from "../errors.ts";
import { hasPolarity } from "../labels.ts";
import type { OwnWord } from "../text/own-words.ts";
import type { Model } from "./model.ts";
import { withSubstitutions } from "./substitutions.ts";

/** A model that reads the user's words and phrases as they say, in place of any that it was given before. */
export async function withOwnWords(model: Model, words: readonly OwnWord[]): Promise<Model> {
  if (!hasPolarity(model.data.classes))
    throw new InputError(
      `Your own words are positive or negative, and this model's classes are ${listed(model.data.classes)}.`,
    );
  return model.with({ ...withSubstitutions(model.data, words), ownWords: words });
}
