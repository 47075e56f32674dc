import { InputError, quote } from "../errors.ts";
import type { Extractor } from "../features/extractor.ts";
import type { IndexedLexicon } from "../features/indexed-lexicon.ts";
import { PerfectTable } from "../tables/perfect-table.ts";
import { AFFIRMATIVE, CONTEXT_COUNT, NEGATED, NEGATED_FIRST, type Tokens } from "../text/tokens.ts";

/** A term's scores in one lexicon, in that lexicon's own units. A score that it lacks is left out. */
export interface LexiconScores {
  readonly lexicon: string;
  readonly affirmative?: number;
  /** Right after a negator. */
  readonly negatedFirst?: number;
  /** Further into a negated context. */
  readonly negated?: number;
}

export interface TermScores {
  /** In normal form. */
  readonly term: string;
  /** One for each lexicon that holds the term. */
  readonly lexicons: readonly LexiconScores[];
}

export function lookUp(term: string, extractor: Extractor, lexicons: readonly IndexedLexicon[]): TermScores {
  const tokens = extractor.read(term);
  if (tokens.ownCount < 1 || tokens.ownCount > 2) {
    throw new InputError(`${quote(term)} has ${tokens.ownCount} tokens. Look up one word or two.`);
  }
  tokens.memory.kernels.keyBigrams(0, tokens.count);
  return {
    term: Array.from({ length: tokens.ownCount }, (_, index) => tokens.form(index)).join(" "),
    lexicons: lexicons.map((lexicon) => scoresIn(lexicon, tokens)).filter((scores) => Object.keys(scores).length > 1),
  };
}

function scoresIn({ name, hasContexts, step, unigrams, bigrams }: IndexedLexicon, tokens: Tokens): LexiconScores {
  const row = tokens.ids[0] * CONTEXT_COUNT;
  const table = new PerfectTable(bigrams);
  const stored =
    tokens.ownCount === 2
      ? { affirmative: table.integers[table.find(tokens.bigramKeys[1])] }
      : {
          affirmative: unigrams[row + AFFIRMATIVE],
          ...(hasContexts && { negatedFirst: unigrams[row + NEGATED_FIRST], negated: unigrams[row + NEGATED] }),
        };
  const scores = Object.entries(stored)
    .filter(([, score]) => score !== 0)
    .map(([context, score]) => [context, Number((Number(score) * step).toPrecision(5))]);
  return { lexicon: name, ...Object.fromEntries(scores) };
}
