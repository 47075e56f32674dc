import type { Interner } from "../tables/interner.ts";
import { Counts, contextOf, ENTRY, IN_PAIR, NO_TERM, withoutContext, wordOf } from "./counts.ts";
import { CONTEXT_SUFFIXES } from "./lexicon.ts";
import { PAIR_SEPARATOR } from "./phrases.ts";
import { escapeQuotes } from "./table-line.ts";
import type { Tally } from "./tally.ts";

export const LEXICON_TABLES = [
  "base-unigrams",
  "base-bigrams",
  "context-unigrams",
  "context-bigrams",
  "pairs",
] as const;
export type LexiconTable = (typeof LEXICON_TABLES)[number];

export type TokenTotals = Pick<Tally, "positiveTokens" | "negativeTokens">;

/**
 * How two imaginary posts, which keep every score finite, are shared between a term's counts: one to each, or in
 * proportion to the token totals. One to each would give a small class a high score for rare words that it never has.
 */
export type Smoothing = "even" | "proportional";

/**
 * PMI(term, positive) - PMI(term, negative): Kiritchenko et al., equation 3, with smoothed counts.
 * Every context uses the whole corpus's totals.
 */
export function pmiScore(
  positive: number,
  negative: number,
  totals: TokenTotals,
  smoothing: Smoothing = "even",
): number {
  const { positiveTokens, negativeTokens } = totals;
  const added = smoothing === "even" ? 1 : (2 * positiveTokens) / (positiveTokens + negativeTokens);
  return Math.log2(((positive + added) * negativeTokens) / ((negative + 2 - added) * positiveTokens));
}

/** Each table's lines, sorted by term: the terms that `minCount` posts of a side have. The counts must be complete. */
export function scoreCounts(
  counts: Counts,
  totals: TokenTotals,
  minCount: number,
  smoothing?: Smoothing,
): Record<LexiconTable, string[]> {
  const entries = counts.list();
  const lines = new Lines(
    counts.words,
    (positive, negative) => pmiScore(positive, negative, totals, smoothing),
    minCount,
  );
  const [baseUnigrams, baseBigrams] = lines.of(withoutContexts(entries, counts.words));
  const [contextUnigrams, contextBigrams, pairs] = lines.of(entries);
  return {
    "base-unigrams": baseUnigrams,
    "base-bigrams": baseBigrams,
    "context-unigrams": contextUnigrams,
    "context-bigrams": contextBigrams,
    pairs,
  };
}

type Score = (positive: number, negative: number) => number;

class Lines {
  private readonly words: Interner;
  private readonly spellings: string[];
  private readonly score: Score;
  private readonly minCount: number;

  constructor(words: Interner, score: Score, minCount: number) {
    this.words = words;
    this.spellings = new Array(words.size);
    this.score = score;
    this.minCount = minCount;
  }

  /** The lines of the unigrams, of the bigrams and of the pairs. */
  of(entries: Int32Array): string[][] {
    const tables: string[][] = [[], [], []];
    for (let at = 0; at < entries.length; at += ENTRY) {
      const positive = entries[at + 2] >>> 0;
      const negative = entries[at + 3] >>> 0;
      if (positive < this.minCount && negative < this.minCount) continue;
      const [first, second] = [entries[at], entries[at + 1]];
      const table = second === NO_TERM ? 0 : contextOf(first) === IN_PAIR ? 2 : 1;
      const term = this.spell(first) + (table === 0 ? "" : (table === 1 ? " " : PAIR_SEPARATOR) + this.spell(second));
      // Joining gives a flat string, which sorts much faster than a sum of strings.
      tables[table].push([term, formatScore(this.score(positive, negative)), positive, negative].join("\t"));
    }
    return tables.map((lines) => lines.sort());
  }

  private spell(term: number): string {
    this.spellings[wordOf(term)] ??= escapeQuotes(this.words.text(wordOf(term)));
    return this.spellings[wordOf(term)] + (CONTEXT_SUFFIXES[contextOf(term)] ?? "");
  }
}

function withoutContexts(entries: Int32Array, words: Interner): Int32Array {
  const plainEntries = new Int32Array(entries.length);
  let length = 0;
  for (let at = 0; at < entries.length; at += ENTRY) {
    if (contextOf(entries[at]) === IN_PAIR) continue;
    plainEntries[length++] = withoutContext(entries[at]);
    plainEntries[length++] = withoutContext(entries[at + 1]);
    plainEntries[length++] = entries[at + 2];
    plainEntries[length++] = entries[at + 3];
  }
  const base = new Counts(words, length / ENTRY);
  base.addAll(plainEntries.subarray(0, length));
  return base.list();
}

/** Three decimals, and never "-0.000". */
function formatScore(score: number): string {
  const thousandths = Math.round(Math.abs(score) * 1000);
  const sign = score < 0 && thousandths > 0 ? "-" : "";
  return `${sign}${Math.floor(thousandths / 1000)}.${String(1000 + (thousandths % 1000)).slice(1)}`;
}
