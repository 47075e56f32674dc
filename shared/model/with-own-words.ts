import { InputError, listed } from "../errors.ts";
import { hasPolarity } from "../labels.ts";
import { type OwnWord, substitutionsFor } from "../text/own-words.ts";
import { wordsOf } from "../text/vocabulary.ts";
import { Model } from "./model.ts";

const COMMON_WORDS = 3000;
const TRIED_NEGATORS = 5;
/** Short, so that a text of one-letter words still fits in the memory for its normal forms. */
const PLAIN_WORD = /^\p{L}{2,8}$/u;

/** A model that reads the user's words and phrases as they say, in place of any that it was given before. */
export async function withOwnWords(model: Model, words: readonly OwnWord[]): Promise<Model> {
  if (!hasPolarity(model.data.classes))
    throw new InputError(
      `Your own words are positive or negative, and this model's classes are ${listed(model.data.classes)}.`,
    );
  const { substitutions, ...resources } = model.data.resources;
  const plain = substitutions ? await Model.of({ ...model.data, resources }) : model;
  const [language] = model.data.languages;
  const negators = resources.language.negators.slice(0, TRIED_NEGATORS);
  const logOdds = (text: string): number => {
    const { positive, negative, neutral } = plain.score(text, { language }).probabilities;
    return Math.log((positive ?? (neutral as number)) / (negative ?? (neutral as number)));
  };
  // The best stand-ins are strong, and turn when they are negated.
  const ranked = wordsOf(resources.vocabulary)
    .slice(0, COMMON_WORDS)
    .filter((word) => PLAIN_WORD.test(word))
    .map((word) => ({
      word,
      strength: negators.reduce(
        (rest, negator) => rest - logOdds(`${negator} ${word}`) / negators.length,
        logOdds(word),
      ),
    }))
    .sort((a, b) => b.strength - a.strength);
  const standIns = { positive: ranked[0].word, negative: ranked[ranked.length - 1].word, muted: "" };
  return Model.of({ ...model.data, resources: { ...resources, substitutions: substitutionsFor(words, standIns) } });
}
