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
  const lines = new Lines(
    counts.words,
    (positive, negative) => pmiScore(positive, negative, totals, smoothing),
    minCount,
  );
  const entries = counts.list();
  const [contextUnigrams, contextBigrams, pairs] = lines.of(entries);
  const [baseUnigrams, baseBigrams] = lines.of(withoutContexts(counts, entries, minCount));
  return {
    "base-unigrams": baseUnigrams.sort(),
    "base-bigrams": baseBigrams.sort(),
    "context-unigrams": contextUnigrams.sort(),
    "context-bigrams": contextBigrams.sort(),
    pairs: pairs.sort(),
  };
}

type Score = (positive: number, negative: number) => number;

/** Most terms have both counts under this, so they share the few ends that their lines can have. */
const SMALL_COUNT = 32;

const isRare = (positive: number, negative: number, minCount: number): boolean =>
  positive >>> 0 < minCount && negative >>> 0 < minCount;

class Lines {
  private readonly words: Interner;
  private readonly spellings: (string | undefined)[];
  private readonly ends = new Array<string | undefined>(SMALL_COUNT ** 2).fill(undefined);
  private readonly score: Score;
  private readonly minCount: number;

  constructor(words: Interner, score: Score, minCount: number) {
    this.words = words;
    this.spellings = new Array(words.size).fill(undefined);
    this.score = score;
    this.minCount = minCount;
  }

  /** The lines of the unigrams, of the bigrams and of the pairs. */
  of(entries: Int32Array): string[][] {
    const tables: string[][] = [[], [], []];
    for (let at = 0; at < entries.length; at += ENTRY) {
      if (!isRare(entries[at + 2], entries[at + 3], this.minCount))
        this.addLine(tables, entries[at], entries[at + 1], entries[at + 2] >>> 0, entries[at + 3] >>> 0);
    }
    return tables;
  }

  private addLine(tables: string[][], first: number, second: number, positive: number, negative: number): void {
    const table = second === NO_TERM ? 0 : contextOf(first) === IN_PAIR ? 2 : 1;
    const term = this.spell(first) + (table === 0 ? "" : (table === 1 ? " " : PAIR_SEPARATOR) + this.spell(second));
    // Joining gives a flat string, which sorts much faster than a sum of strings.
    tables[table].push([term, this.endOf(positive, negative)].join("\t"));
  }

  private spell(term: number): string {
    const word = wordOf(term);
    this.spellings[word] ??= escapeQuotes(this.words.text(word));
    return this.spellings[word] + (CONTEXT_SUFFIXES[contextOf(term)] ?? "");
  }

  private endOf(positive: number, negative: number): string {
    if (!isRare(positive, negative, SMALL_COUNT)) return this.format(positive, negative);
    const at = positive * SMALL_COUNT + negative;
    this.ends[at] ??= this.format(positive, negative);
    return this.ends[at];
  }

  private format(positive: number, negative: number): string {
    return [formatScore(this.score(positive, negative)), positive, negative].join("\t");
  }
}

/**
 * The counts with their contexts added up, less the terms that are rare and never negated, which is most of them.
 * `entries` lists the counts, and is overwritten.
 */
function withoutContexts(counts: Counts, entries: Int32Array, minCount: number): Int32Array {
  const length = keepNegatedOrCommon(entries, minCount);
  const base = new Counts(counts.words, length / ENTRY);
  base.addAll(entries.subarray(0, length));
  addRareAffirmative(base, counts, minCount);
  return base.list();
}

/** Moves those entries to the front, without their contexts, and returns where they end. */
function keepNegatedOrCommon(entries: Int32Array, minCount: number): number {
  let length = 0;
  for (let at = 0; at < entries.length; at += ENTRY) {
    const first = withoutContext(entries[at]);
    const second = withoutContext(entries[at + 1]);
    const isNegated = first !== entries[at] || second !== entries[at + 1];
    if (contextOf(first) === IN_PAIR || (!isNegated && isRare(entries[at + 2], entries[at + 3], minCount))) continue;
    entries[length++] = first;
    entries[length++] = second;
    entries[length++] = entries[at + 2];
    entries[length++] = entries[at + 3];
  }
  return length;
}

/** A term that is rare when affirmative may not be rare in all contexts together. */
function addRareAffirmative(base: Counts, counts: Counts, minCount: number): void {
  const kept = base.list();
  for (let at = 0; at < kept.length; at += ENTRY) {
    const positive = counts.get(kept[at], kept[at + 1], 0);
    const negative = counts.get(kept[at], kept[at + 1], 1);
    if (isRare(positive, negative, minCount)) base.add(kept[at], kept[at + 1], positive, negative);
  }
}

/** Three decimals, and never "-0.000". */
function formatScore(score: number): string {
  const thousandths = Math.round(Math.abs(score) * 1000);
  const sign = score < 0 && thousandths > 0 ? "-" : "";
  return `${sign}${Math.floor(thousandths / 1000)}.${String(1000 + (thousandths % 1000)).slice(1)}`;
}
