import { type WordLists, withLists } from "../languages/language-choice.ts";
import { CLUSTERS_PER_WORD } from "../learn/clusters.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { StoredParser } from "../syntax/parser.ts";
import type { StoredTagger } from "../syntax/tagger.ts";
import { resized } from "../tables/grow.ts";
import { PerfectTable } from "../tables/perfect-table.ts";
import { type Language, rolesOf } from "../text/language.ts";
import { hashTerm, normalForms } from "../text/normal-forms.ts";
import type { Substitution } from "../text/own-words.ts";
import { CONTEXT_COUNT } from "../text/tokens.ts";
import { idsOf, UNKNOWN, type Vocabulary, vocabularyOf, withWordsAdded, wordsOf } from "../text/vocabulary.ts";
import { type IndexedLexicon, indexLexicon, readTerms } from "./indexed-lexicon.ts";

/** Centred, unit-length vectors in eight bits, for the first words of a vocabulary. */
export interface WordVectors {
  readonly dimensions: number;
  /** A stored value times this is the real one. */
  readonly step: number;
  /** By id, from UNKNOWN on. */
  readonly values: Int8Array;
}

/** All that feature groups know besides the text. A model file holds its own. */
export interface Resources {
  readonly language: Language;
  readonly vocabulary: Vocabulary;
  readonly lexicons: readonly IndexedLexicon[];
  readonly vectors?: WordVectors;
  /** CLUSTERS_PER_WORD cluster numbers for each id, the nearest first; 0 means none. */
  readonly clusters?: Uint16Array;
  /** 1 for the id of each word for a person, a place or a group. Such a word has no features, and no lexicon has it. */
  readonly blind?: Uint8Array;
  /** The user's own words. They play no part in training. */
  readonly substitutions?: readonly Substitution[];
  readonly tagger?: StoredTagger;
  readonly parser?: StoredParser;
}

export function emptyResources(language: Language): Resources {
  return { language, vocabulary: vocabularyOf([]), lexicons: [] };
}

/** What the recipe needs of the resources, with the words that reading a text needs. */
export function resourcesFor(
  { needs, leavesOut }: { readonly needs: readonly string[]; readonly leavesOut?: RegExp },
  offered: Resources,
): Resources {
  const {
    language,
    vocabulary,
    lexicons: all,
    ...optional
  } = withVocabulary(offered, ["#", ...rolesOf(offered.language).keys()]);
  const lexicons = all.filter(({ name }) => !leavesOut?.test(name));
  return {
    language,
    vocabulary,
    lexicons: needs.includes("pairs") ? lexicons : lexicons.map(({ pairs: _, ...lexicon }) => lexicon),
    ...Object.fromEntries(Object.entries(optional).filter(([name]) => needs.some((need) => need === name))),
  };
}

/** Keeps some of the words, with what is known of each. The lexicons lose their bigrams. */
export function restrictedTo(resources: Resources, isKept: (word: string) => boolean): Resources {
  const { vocabulary, lexicons, vectors, clusters, blind } = resources;
  const words = wordsOf(vocabulary);
  const ids = [UNKNOWN, ...[...words.keys()].filter((at) => isKept(words[at])).map((at) => at + 1)];
  const keepsAll = ids.length === vocabulary.size;
  // A table may end before the vocabulary does.
  function rowsOf<Table extends Int8Array | Uint8Array | Int16Array | Uint16Array>(table: Table, width: number): Table {
    if (keepsAll) return table;
    const held = ids.filter((id) => id * width < table.length);
    const kept = table.slice(0, held.length * width) as Table;
    for (const [row, id] of held.entries()) kept.set(table.subarray(id * width, (id + 1) * width), row * width);
    return kept;
  }
  return {
    ...resources,
    vocabulary: keepsAll ? vocabulary : vocabularyOf(ids.slice(1).map((id) => words[id - 1])),
    lexicons: lexicons.map((lexicon) => ({
      ...lexicon,
      unigrams: rowsOf(lexicon.unigrams, CONTEXT_COUNT),
      bigrams: PerfectTable.of([], 1).stored,
    })),
    vectors: vectors && { ...vectors, values: rowsOf(vectors.values, vectors.dimensions) },
    clusters: clusters && rowsOf(clusters, CLUSTERS_PER_WORD),
    blind: blind && rowsOf(blind, 1),
  };
}

/** The blind words are English, so other negators, which mean another language, take them away. */
export function withWordLists(resources: Resources, lists: WordLists): Resources {
  const blind = lists.negators ? undefined : resources.blind;
  return { ...resources, language: withLists(resources.language, lists), blind };
}

/** A language that has no negators takes the word lists that one of its lexicons was built with. */
export const listsToBorrow = ({ language }: Resources, lexicons: readonly WordLists[]): WordLists =>
  (language.negators.length === 0 && lexicons.find(({ negators }) => negators)) || {};

/** Adds clusters, given as each word's cluster's name, and their words. They take the place of any earlier ones. */
export function withClusters(resources: Resources, byWord: ReadonlyMap<string, string>): Resources {
  const entries = [...byWord]
    .map(([word, name]) => [normalForms(word), name] as const)
    .filter(([forms]) => forms.length === 1);
  const extended = withVocabulary(
    resources,
    entries.map(([[form]]) => form),
  );
  const numbers = new Map([...new Set(byWord.values())].map((name, index) => [name, index + 1]));
  const [ids, clusters] = [idsOf(extended.vocabulary), new Uint16Array(extended.vocabulary.size * CLUSTERS_PER_WORD)];
  for (const [[form], name] of entries)
    clusters[ids.get(hashTerm(form)) * CLUSTERS_PER_WORD] ||= numbers.get(name) as number;
  return { ...extended, clusters };
}

/** Adds to the end of the vocabulary, so that every id keeps its meaning. */
export function withVocabulary(resources: Resources, words: Iterable<string>): Resources {
  const vocabulary = withWordsAdded(resources.vocabulary, words);
  const lexicons = resources.lexicons.map((lexicon) => ({
    ...lexicon,
    unigrams: resized(lexicon.unigrams, vocabulary.size * CONTEXT_COUNT),
  }));
  return { ...resources, vocabulary, lexicons };
}

/** Adds the words, and makes a model blind to them. It must come before any lexicon is added. */
export function withBlindWords(resources: Resources, words: readonly string[]): Resources {
  const extended = withVocabulary(resources, words);
  const [ids, blind] = [idsOf(extended.vocabulary), new Uint8Array(extended.vocabulary.size)];
  for (const word of words) blind[ids.get(hashTerm(word))] = 1;
  return { ...extended, blind };
}

/** Adds a lexicon and its words. It takes the place of any with the same name. */
export function withLexicon(resources: Resources, lexicon: Lexicon, { pairs = false } = {}): Resources {
  const [ids, { blind }] = [idsOf(resources.vocabulary), resources];
  const isBlind = (hash: number): boolean => blind?.[ids.get(hash)] === 1;
  const terms = readTerms(lexicon, resources.language, { pairs, isBlind });
  const extended = withVocabulary(
    resources,
    terms.unigrams.map(({ word }) => word),
  );
  const others = extended.lexicons.filter(({ name }) => name !== lexicon.name);
  return { ...extended, lexicons: [...others, indexLexicon(lexicon, terms, extended.vocabulary)] };
}
