import type { Lexicon } from "../../shared/lexicon/lexicon.ts";
import {
  type Agreement,
  centred,
  countEntries,
  type EntryCounts,
  type ExtraCoverage,
  extraCoverage,
  type NegationEffect,
  negationEffects,
  orderAgreement,
  polarityAgreement,
  wordScoresOf,
} from "../../shared/lexicon-study/comparison.ts";
import type { Language } from "../../shared/text/language.ts";

export interface LexiconComparison {
  /** Each lexicon, the studied one first. `extra` holds what it has that each of them lacks. */
  readonly lexicons: readonly { name: string; entries: EntryCounts[]; extra: ExtraCoverage[] }[];
  /** The studied lexicon against each other one. Order and negation are judged against manual ones only. */
  readonly references: readonly {
    name: string;
    polarity: Agreement[];
    order?: Agreement[];
    negation?: Record<"positive" | "negative", NegationEffect>;
  }[];
}

export function compareLexicons(
  studied: Lexicon,
  references: readonly Lexicon[],
  language: Language,
  tokenCounts: ReadonlyMap<string, number> = new Map(),
): LexiconComparison {
  const all = [studied, ...references]
    .map(centred)
    .map((lexicon) => ({ lexicon, words: wordScoresOf(lexicon, language) }));
  const ours = all[0].words;
  return {
    lexicons: all.map(({ lexicon, words }) => ({
      name: lexicon.name,
      entries: countEntries(lexicon),
      extra: all.map((other) => extraCoverage(words, other.words, tokenCounts)),
    })),
    references: all.slice(1).map(({ lexicon, words }) => ({
      name: lexicon.name,
      polarity: polarityAgreement(ours, words),
      order: lexicon.kind === "manual" ? orderAgreement(ours, lexicon, language) : undefined,
      negation: lexicon.kind === "manual" && studied.hasContexts ? negationEffects(ours, words) : undefined,
    })),
  };
}
