import { ENGLISH } from "../languages/rules/en.ts";
import { type Lexicon, splitContext } from "../lexicon/lexicon.ts";
import { underStrategy } from "../lexicon/negation-strategies.ts";
import { WordScores } from "../lexicon/word-scores.ts";
import { RankCounts } from "../metrics/rank-counts.ts";
import { ranksOf } from "../metrics/ranks.ts";
import { TermReader } from "../text/term-reader.ts";
import type { Tokens } from "../text/tokens.ts";
import { AFFIRMATIVE, NEGATED, NEGATOR } from "../text/tokens.ts";

// Tables and figures are those of Kiritchenko et al. Shares are fractions, and NaN where nothing was counted.

export interface EntryCounts {
  readonly context: "affirmative" | "negated";
  readonly size: "unigrams" | "phrases";
  readonly positive: number;
  readonly negative: number;
}

/** Table 4. A word that is negated in both positions counts once. */
export function countEntries(lexicon: Lexicon): EntryCounts[] {
  const rows = (["affirmative", "negated"] as const).flatMap((context) =>
    (["unigrams", "phrases"] as const).map((size) => ({ context, size, positive: 0, negative: 0 })),
  );
  for (const { term, score } of underStrategy(lexicon, "contextual").entries) {
    const words = term.split(" ");
    const isNegated = words.some((word) => splitContext(word)[1] !== AFFIRMATIVE);
    if (score !== 0) rows[2 * +isNegated + +(words.length > 1)][score > 0 ? "positive" : "negative"]++;
  }
  return rows.filter(({ positive, negative }) => positive + negative > 0);
}

/** Moves people's scores that run from 0 to 1, as NRC's MaxDiff ones do, to -1 to 1. A list of 0s and 1s stays. */
export function centred(lexicon: Lexicon): Lexicon {
  const { kind, entries } = lexicon;
  const isUnit = entries.every(({ score }) => score >= 0 && score <= 1) && entries.some(({ score }) => score % 1 > 0);
  if (kind !== "manual" || !isUnit) return lexicon;
  return { ...lexicon, entries: entries.map(({ term, score }) => ({ term, score: 2 * score - 1 })) };
}

export function wordScoresOf(lexicon: Lexicon, language = ENGLISH): WordScores {
  return new WordScores(lexicon, lexicon.hasContexts ? "contextual" : "reversing", language);
}

export interface Agreement {
  readonly threshold: number;
  readonly count: number;
  readonly share: number;
}

export const SCORE_THRESHOLDS = [0, 1, 2];

/** Table 7: of the shared words whose score in `studied` is at least so far from 0, those with the same polarity. */
export function polarityAgreement(studied: WordScores, reference: WordScores): Agreement[] {
  const shared = [...reference.affirmative].flatMap(([word, theirs]) => {
    const ours = studied.affirmative.get(word);
    return ours && theirs ? { strength: Math.abs(ours), agrees: ours * theirs > 0 } : [];
  });
  return SCORE_THRESHOLDS.map((threshold) => {
    const strong = shared.filter(({ strength }) => strength >= threshold);
    return { threshold, count: strong.length, share: strong.filter(({ agrees }) => agrees).length / strong.length };
  });
}

export interface ExtraCoverage {
  readonly words: number;
  readonly tokenShare: number;
}

/** Table 5: the words that `first` has and `second` lacks, and their share of a corpus's tokens. */
export function extraCoverage(
  first: WordScores,
  second: WordScores,
  tokenCounts: ReadonlyMap<string, number>,
): ExtraCoverage {
  const extra = [...first.affirmative.keys()].filter((word) => !second.affirmative.has(word));
  const tokensOf = (words: string[]): number => words.reduce((sum, word) => sum + (tokenCounts.get(word) ?? 0), 0);
  return { words: extra.length, tokenShare: tokensOf(extra) / tokensOf([...tokenCounts.keys()]) };
}

/** Tenths of the human scale. */
const GAP_STEPS = 9;

/** Figure 2: of the pairs of terms that people put at least so far apart, those that `studied` orders as they do. */
export function orderAgreement(studied: WordScores, human: Lexicon, language = ENGLISH): Agreement[] {
  const reader = new TermReader(language);
  const span = 2 * human.entries.reduce((most, { score }) => Math.max(most, Math.abs(score)), 1);
  const terms = human.entries
    .flatMap(({ term, score }) => {
      const ours = scorePhrase(studied, reader.read(term));
      return ours === undefined ? [] : { ours, tenths: (10 * score) / span };
    })
    .sort((a, b) => a.tenths - b.tenths);
  const tenths = Float64Array.from(terms, (term) => term.tenths);
  const ranks = ranksOf(terms.map(({ ours }) => ours)).map(Math.floor);
  return Array.from({ length: GAP_STEPS }, (_, step) => {
    // The terms that lie far enough below one lie far enough below the next, so each joins `below` once.
    const below = new RankCounts(terms.length);
    let [lower, count, alike] = [0, 0, 0];
    for (let higher = 0; higher < terms.length; higher++) {
      // A gap of exactly so many tenths must not fall short by rounding.
      while (tenths[lower] < tenths[higher] && tenths[higher] - tenths[lower] + 1e-9 >= step) below.add(ranks[lower++]);
      count += lower;
      alike += below.countUnder(ranks[higher]);
    }
    return { threshold: step / 10, count, share: alike / count };
  });
}

/** A word, or a word with a negator on the side that negates it. */
function scorePhrase(scores: WordScores, tokens: Tokens): number | undefined {
  const { count, flags, contexts } = tokens;
  const word = count === 2 && flags[0] & NEGATOR ? 1 : 0;
  const isKnownShape = count === 1 || (count === 2 && (word === 1 || contexts[0] !== AFFIRMATIVE));
  return isKnownShape ? scores.get(tokens.form(word), contexts[word]) : undefined;
}

export interface NegationEffect {
  /** Each word's affirmative and negated score. */
  readonly points: readonly (readonly [number, number])[];
  /** The share whose polarity negation reverses. */
  readonly reversed: number;
}

/** Figure 1: what negation does to the words on whose polarity the two lexicons agree. */
export function negationEffects(
  studied: WordScores,
  reference: WordScores,
): Record<"positive" | "negative", NegationEffect> {
  const effectOn = (sign: number): NegationEffect => {
    const points = [...reference.affirmative].flatMap(([word, theirs]) => {
      const [affirmed = 0, negated] = [studied.get(word, AFFIRMATIVE), studied.get(word, NEGATED)];
      return theirs * sign > 0 && affirmed * sign > 0 && negated !== undefined ? [[affirmed, negated] as const] : [];
    });
    return { points, reversed: points.filter(([, negated]) => negated * sign < 0).length / points.length };
  };
  return { positive: effectOn(1), negative: effectOn(-1) };
}
