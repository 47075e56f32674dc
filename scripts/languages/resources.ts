import {
  emptyResources,
  type Resources,
  withBlindWords,
  withLexicon,
  withVocabulary,
} from "../../shared/features/resources.ts";
import type { Sentiment } from "../../shared/labels.ts";
import type { LexiconEntry } from "../../shared/lexicon/lexicon.ts";
import type { Model } from "../../shared/model/model.ts";
import type { Language } from "../../shared/text/language.ts";
import { wordsOf } from "../../shared/text/vocabulary.ts";
import { curatedLexicon } from "../english/lexicons.ts";
import type { Gloss } from "./model-labelled.ts";

/** A word is shown to the English model in each of these. */
const FRAMES = [
  (word: string) => `it is ${word} today`,
  (word: string) => `the ${word} of this`,
  (word: string) => `${word} .`,
];
const HIGHEST_SCORE = 4;
const COMMON_WORDS = 7000;

/** A language's word list, and what the English model makes of each word's gloss. Emoji and faces are their own glosses. */
export function resourcesOf(language: Language, listed: readonly Gloss[], english: Model): Resources {
  const { vocabulary, blind } = english.data.resources;
  const isBlind = new Map(wordsOf(vocabulary).map((word, at) => [word, blind?.[at + 1] === 1]));
  const glosses = [
    ...listed,
    ...(language.dictionary ? [] : [...plainSpellings(listed), ...drawnOut(listed)]),
    ...signs(),
  ];
  const known = glosses.filter((gloss) => isBlind.has(gloss.english));
  const answers = known.map((gloss) =>
    FRAMES.map((frame) => english.score(frame(gloss.english), { language: "en" }).probabilities),
  );
  function carried(odds: (chances: Record<Sentiment, number>) => number): LexiconEntry[] {
    const scores = answers.map((all) =>
      all.reduce((mean, each) => mean + Math.log(odds(each as Record<Sentiment, number>)) / all.length, 0),
    );
    const median = scores.toSorted((a, b) => a - b)[scores.length >> 1];
    return known.map(({ word }, at) => ({ term: word, score: scores[at] - median }));
  }
  const lexicons = {
    words: glosses.filter(({ score }) => score !== 0).map(({ word, score }) => ({ term: word, score })),
    "english polarity": carried(({ positive, negative }) => positive / negative),
    "english strength": carried(({ neutral }) => (1 - neutral) / neutral),
  };
  const spelled = withVocabulary(
    emptyResources(language),
    listed.map(({ word }) => word),
  );
  // As in English, a name, or the word for a people or a faith, must not sway the answer.
  const identities = glosses
    .filter((gloss) => gloss.english === "" || (isBlind.get(gloss.english) && gloss.score === 0))
    .map(({ word }) => word);
  return Object.entries(lexicons).reduce(
    (sofar, [name, entries]) => withLexicon(sofar, { name, hasContexts: false, entries }),
    withBlindWords(spelled, identities),
  );
}

/** People leave out accents, and in Arabic the hamza and the dots of two letters. */
function plainSpellings(glosses: readonly Gloss[]): Gloss[] {
  const listed = new Set(glosses.map(({ word }) => word));
  const plain = (word: string): string =>
    word.normalize("NFD").replace(/\p{M}/gu, "").replace("ة", "ه").replace("ى", "ي");
  return glosses
    .map((gloss) => ({ ...gloss, word: plain(gloss.word) }))
    .filter(({ word, score }) => score !== 0 && !listed.has(word));
}

/** People draw out the last letter of a common word that they feel strongly. Any run has three letters in normal form. */
const drawnOut = (glosses: readonly Gloss[]): Gloss[] =>
  glosses
    .slice(0, COMMON_WORDS)
    .filter(({ score }) => Math.abs(score) >= 2)
    .map((gloss) => ({ ...gloss, word: gloss.word.replace(/(\p{L})\1*$/u, "$1$1$1") }))
    .filter(({ word }) => /(.)\1\1$/.test(word));

/** The open lists' scores are summed, so they run to about twice the glosses'. */
const signs = (): Gloss[] =>
  curatedLexicon()
    .entries.filter(({ term }) => !/[a-z]{2}/.test(term))
    .map(({ term, score }) => ({
      word: term,
      english: term,
      score: Math.max(-HIGHEST_SCORE, Math.min(HIGHEST_SCORE, score / 2)),
    }));
