import type { Example } from "../../shared/labels.ts";
import { denial, type Language } from "../../shared/text/language.ts";
import { dataRows } from "../data-folder.ts";
import { asSource } from "../english/labelled.ts";
import { type Gloss, scoredPosts, writtenPosts } from "./model-labelled.ts";

/** The languages whose labels by people may ship. */
const LABELLED_BY_PEOPLE = ["ar", "de", "pt"];
/** It gets no source name, so that the model's bias is the one for its annotators' idea of neutral. */
const MAIN_SOURCE = "umsab-train";
const DENIED_WORDS = 6000;
const COMMON_NEGATORS = 2;

export function labelledExamples(code: string, glosses: readonly Gloss[], language: Language): Example[] {
  const rows = LABELLED_BY_PEOPLE.includes(code) ? dataRows(`languages/${code}/train.tsv.gz`) : [];
  const byPeople = [...new Set(rows.map(({ source }) => source))].map((source) => {
    const examples = rows.filter((row) => row.source === source).map(({ label, text }) => ({ label, text }));
    return source === MAIN_SOURCE ? asSource(undefined, 3, examples) : asSource(source, 1, examples);
  });
  return [
    ...byPeople,
    asSource(rows.length > 0 ? "scored" : undefined, 1, scoredPosts(code)),
    asSource("written", 1, writtenPosts(code, "texts")),
    asSource("constructions", 1, writtenPosts(code, "constructions")),
    glosses.map(wordRow),
    deniedWords(glosses, language),
  ].flat();
}

/** Rows of one word teach the letters of words, and so the forms that the list lacks. */
function wordRow({ word, score }: Gloss): Example {
  const label = score > 0 ? "positive" : score < 0 ? "negative" : "neutral";
  return { text: word, label, source: "words", weight: 0.1 * (Math.abs(score) || 2) };
}

/** Real posts have too few denials to teach that denied praise is a complaint, and a denied complaint is none. */
function deniedWords(glosses: readonly Gloss[], language: Language): Example[] {
  return glosses
    .slice(0, DENIED_WORDS)
    .filter(({ score }) => Math.abs(score) >= 2)
    .flatMap(({ word, score }, at) => {
      // A word has other weights straight after a negator than further on, so every other denial has a word between.
      const between = at % 4 < 2 ? "" : language.stopWords[at % language.stopWords.length];
      const phrase = language.negates === "backward" ? word : `${between} ${word}`.trim();
      const text = denial(language, phrase, at % COMMON_NEGATORS);
      const labels = score > 0 ? ["negative", "negative"] : ["positive", "neutral"];
      return labels.map((label) => ({ text, label, source: "words", weight: 0.15 }));
    });
}
