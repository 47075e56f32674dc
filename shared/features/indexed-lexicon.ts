import { isParticular, type Lexicon, splitContext } from "../lexicon/lexicon.ts";
import { PAIR_SEPARATOR, phraseKey } from "../lexicon/phrases.ts";
import { combine } from "../tables/hash.ts";
import { PerfectTable, type StoredTable } from "../tables/perfect-table.ts";
import type { Language } from "../text/language.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { TermReader } from "../text/term-reader.ts";
import { CONTEXT_COUNT, NEGATED, NEGATED_FIRST, type Tokens } from "../text/tokens.ts";
import { idsOf, type Vocabulary } from "../text/vocabulary.ts";

export interface PairTables {
  readonly scores: StoredTable;
  /** 1 for each phrase that is in a pair. Leaving the others out spares most look-ups. */
  readonly phrases: StoredTable;
}

/** A lexicon laid out for look-up by word id and bigram key. Scores are whole numbers; 0 means none. */
export interface IndexedLexicon {
  readonly name: string;
  readonly hasContexts: boolean;
  /** Made by hand, and not from a corpus. */
  readonly isManual: boolean;
  /** A stored score times this is the lexicon's own. */
  readonly step: number;
  /** The root mean square of the stored scores. Dividing by it puts all lexicons on one scale. */
  readonly typicalScore: number;
  /** Each word's score, at `id * CONTEXT_COUNT + context`. */
  readonly unigrams: Int16Array;
  readonly bigrams: StoredTable;
  readonly pairs?: PairTables;
}

/** A token's score in its context, on the scale that all lexicons share. */
export function scoreOf({ unigrams, typicalScore }: IndexedLexicon, { ids, contexts }: Tokens, index: number): number {
  return unigrams[ids[index] * CONTEXT_COUNT + contexts[index]] / typicalScore;
}

/** The path that the names of this lexicon's feature groups start with. */
export function pathOf({ name, isManual }: IndexedLexicon): string {
  return `lexicons/${isManual ? "manual" : "automatic"}/${name}`;
}

type KeyedScores = { key: number; score: number }[];

interface Terms {
  readonly unigrams: { word: string; context: number; score: number }[];
  readonly bigrams: KeyedScores;
  readonly pairs: (KeyedScores[number] & { earlier: number; later: number })[];
}

/** Tokenizes each entry as a text would be. Entries of more than two tokens can match no feature. */
export function readTerms(
  { entries, hasContexts }: Lexicon,
  language: Language,
  { pairs, isBlind }: { pairs: boolean; isBlind(hash: number): boolean },
): Terms {
  const reader = new TermReader(language);
  const { tokens } = reader;
  const terms: Terms = { unigrams: [], bigrams: [], pairs: [] };
  const variants: Terms = { unigrams: [], bigrams: [], pairs: [] };
  const keyOf = (phrase: string): number => {
    const { count, hashes } = reader.split(phrase);
    return (count === 1 || count === 2) && !isParticular(phrase, tokens)
      ? phraseKey(hashes[0], count === 2 ? hashes[1] : undefined)
      : Number.NaN;
  };
  for (const { term, score } of entries) {
    const gap = term.indexOf(PAIR_SEPARATOR, 1);
    if (gap > 0 && gap + PAIR_SEPARATOR.length < term.length) {
      if (!pairs) continue;
      const [earlier, later] = [term.slice(0, gap), term.slice(gap + PAIR_SEPARATOR.length)].map(keyOf);
      if (!Number.isNaN(earlier + later)) terms.pairs.push({ key: combine(earlier, later), score, earlier, later });
      continue;
    }
    const words = term.split(" ").map(splitContext);
    const spelling = words.map(([word]) => word).join(" ");
    reader.split(spelling);
    if (tokens.count > 2 || isParticular(spelling, tokens) || tokens.hashes.subarray(0, tokens.count).some(isBlind))
      continue;
    if (!hasContexts) reader.read(spelling);
    else if (tokens.count === words.length) {
      tokens.contexts.set(words.map(([, context]) => context));
      tokens.memory.kernels.keyBigrams(0, tokens.count);
    } else continue;
    const word = tokens.form(0);
    const list = spelling === (tokens.count === 1 ? word : `${word} ${tokens.form(1)}`) ? terms : variants;
    if (tokens.count === 1) list.unigrams.push({ word, context: tokens.contexts[0], score });
    if (tokens.count === 2) list.bigrams.push({ key: tokens.bigramKeys[1], score });
  }
  // When spellings share a normal form, the first one's score is kept. So entries spelled as the normal form go first.
  return {
    ...terms,
    unigrams: terms.unigrams.concat(variants.unigrams),
    bigrams: terms.bigrams.concat(variants.bigrams),
  };
}

const FINEST_STEP = 0.001;

export function indexLexicon(
  { name, hasContexts, kind }: Lexicon,
  terms: Terms,
  vocabulary: Vocabulary,
): IndexedLexicon {
  const scores = [...terms.unigrams, ...terms.bigrams, ...terms.pairs].map(({ score }) => score);
  const step = scores.reduce((least, score) => Math.max(least, Math.abs(score) / 32_000), FINEST_STEP);
  // Pairs are left out of the typical score, since there are so many that they would dominate it.
  const typical = scores.slice(0, terms.unigrams.length + terms.bigrams.length || undefined);
  const meanSquare = typical.reduce((sum, score) => sum + score ** 2, 0) / typical.length;

  const ids = idsOf(vocabulary);
  const unigrams = new Int16Array(vocabulary.size * CONTEXT_COUNT);
  for (const { word, context, score } of terms.unigrams) {
    const row = ids.get(hashTerm(word)) * CONTEXT_COUNT;
    for (const filled of hasContexts ? [context] : [context, NEGATED_FIRST, NEGATED]) {
      unigrams[row + filled] ||= Math.round(score / step);
    }
  }
  // Kiritchenko et al. §4.4: a word with no score for the place right after a negator takes its other negated score.
  for (let row = 0; row < unigrams.length; row += CONTEXT_COUNT) {
    unigrams[row + NEGATED_FIRST] ||= unigrams[row + NEGATED];
  }

  return {
    name,
    hasContexts,
    isManual: kind ? kind === "manual" : !hasContexts,
    step,
    typicalScore: Math.sqrt(meanSquare) / step || 1,
    unigrams,
    bigrams: tableOf(terms.bigrams, step),
    pairs: terms.pairs.length > 0 ? pairTablesOf(terms.pairs, step) : undefined,
  };
}

function pairTablesOf(pairs: Terms["pairs"], step: number): PairTables {
  const phrases = new Set(pairs.flatMap(({ earlier, later }) => [earlier, later]));
  return {
    scores: tableOf(pairs, step),
    phrases: tableOf(
      [...phrases].map((key) => ({ key, score: 1 })),
      1,
    ),
  };
}

function tableOf(scores: KeyedScores, step: number): StoredTable {
  const table = PerfectTable.of(
    scores.map(({ key }) => key),
    1,
  );
  for (const { key, score } of scores) table.integers[table.find(key)] ||= Math.round(score / step);
  return table.stored;
}
