import { denial } from "../text/language.ts";
import { type OwnWord, substitutionsFor } from "../text/own-words.ts";
import { wordsOf } from "../text/vocabulary.ts";
import { scorerOf } from "./classifier.ts";
import type { ModelData } from "./format/model-data.ts";

const COMMON_WORDS = 3000;
const TRIED_NEGATORS = 5;
/** Short, so that a text of one-letter words still fits in the memory for its normal forms. */
const PLAIN_WORD = /^\p{L}{2,8}$/u;

/** A model's data with a stand-in for each of the user's words, in place of any that it had. */
export function withSubstitutions(data: ModelData, words: readonly OwnWord[]): ModelData {
  const { substitutions: _, ...resources } = data.resources;
  const { language } = resources;
  const plain = scorerOf({ ...data, resources, identifier: undefined });
  const logOdds = (text: string): number => {
    const { positive, negative, neutral } = plain.decide(text).toOpinion().probabilities;
    return Math.log((positive ?? (neutral as number)) / (negative ?? (neutral as number)));
  };
  const denials = (word: string): string[] =>
    language.negators.slice(0, TRIED_NEGATORS).map((_, nth) => denial(language, word, nth));
  // The best stand-ins are strong, and turn when they are negated.
  const ranked = wordsOf(resources.vocabulary)
    .filter((word) => PLAIN_WORD.test(word))
    .slice(0, COMMON_WORDS)
    .map((word) => ({
      word,
      strength: denials(word).reduce((rest, text, _, all) => rest - logOdds(text) / all.length, logOdds(word)),
    }))
    .sort((a, b) => b.strength - a.strength);
  const standIns = { positive: ranked[0].word, negative: ranked[ranked.length - 1].word, muted: "" };
  return { ...data, resources: { ...resources, substitutions: substitutionsFor(words, standIns, language) } };
}
