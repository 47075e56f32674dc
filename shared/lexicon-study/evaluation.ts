import { InputError } from "../errors.ts";
import type { Example } from "../labels.ts";
import { ENGLISH } from "../languages/rules/en.ts";
import { type Lexicon, trustedScore } from "../lexicon/lexicon.ts";
import type { NegationStrategy } from "../lexicon/negation-strategies.ts";
import { WordScores } from "../lexicon/word-scores.ts";
import { type ClassMetrics, Confusion } from "../metrics/metrics.ts";
import { areaUnderCurve } from "../metrics/ranks.ts";
import type { Language } from "../text/language.ts";
import { TextReader } from "../text/text-reader.ts";
import type { Tokens } from "../text/tokens.ts";
import { LINK, MENTION, NUMBER, STOP_WORD } from "../text/tokens.ts";

/**
 * How words' scores become a text's. "sum" adds every match, as Kiritchenko et al. do (§6.2.1). "weighted" adds
 * each content word once, trusts rare words less, and divides by the root of the number of content words.
 */
export const SCORINGS = ["weighted", "sum"] as const;
export type Scoring = (typeof SCORINGS)[number];

/** All as fractions. */
export interface LexiconMetrics {
  /** The share of texts with a word that the lexicon has. */
  readonly coverage: number;
  readonly positive: ClassMetrics;
  readonly negative: ClassMetrics;
  readonly fAvg: number;
  readonly auc: number;
}

interface Word {
  readonly form: string;
  readonly context: number;
}

/** Positive and negative texts, to be told apart by a lexicon alone. */
export class PolarityTest {
  private readonly texts: { label: "positive" | "negative"; words: Word[] }[];
  private readonly scoring: Scoring;
  private readonly language: Language;

  /** Neutral examples are left out. */
  constructor(examples: readonly Example[], scoring: Scoring, language = ENGLISH) {
    this.scoring = scoring;
    this.language = language;
    const reader = new TextReader(language);
    this.texts = examples.flatMap(({ label, text }) =>
      label === "positive" || label === "negative"
        ? { label: label as "positive" | "negative", words: wordsOf(reader.read(text), scoring) }
        : [],
    );
    const missing = ["positive", "negative"].find((wanted) => !this.texts.some(({ label }) => label === wanted));
    if (missing) throw new InputError(`The data has no ${missing} rows. Give both positive and negative ones.`);
  }

  measure(lexicon: Lexicon, strategy: NegationStrategy): LexiconMetrics {
    const isWeighted = this.scoring === "weighted";
    const entries = isWeighted
      ? lexicon.entries.map((entry) => ({ ...entry, score: trustedScore(entry) }))
      : lexicon.entries;
    const scores = new WordScores({ ...lexicon, entries }, strategy, this.language);
    const confusion = new Confusion();
    const totals = { positive: [] as number[], negative: [] as number[] };
    let covered = 0;
    for (const { label, words } of this.texts) {
      const matches = words.flatMap(({ form, context }) => scores.get(form, context) ?? []);
      // Rounded, so that scores that cancel out tie with no score at all.
      const sum = Number(matches.reduce((total, score) => total + score, 0).toFixed(9));
      covered += Math.sign(matches.length);
      totals[label].push(isWeighted ? sum / Math.sqrt(words.length || 1) : sum);
      confusion.add(label, sum > 0 ? "positive" : sum < 0 ? "negative" : "neutral");
    }
    const { classes, fAvg, count } = confusion.metrics();
    const auc = areaUnderCurve(totals.positive, totals.negative);
    return { coverage: covered / count, positive: classes.positive, negative: classes.negative, fAvg, auc };
  }
}

function wordsOf(tokens: Tokens, scoring: Scoring): Word[] {
  const { ownCount, contexts, flags, kinds } = tokens;
  const words: Word[] = [];
  for (let index = 0; index < ownCount; index++) {
    // All names share one normal form, and all links another. The paper's lexicons have no such entries.
    if (kinds[index] === MENTION || kinds[index] === LINK) continue;
    const isContent = !(flags[index] & STOP_WORD) && kinds[index] !== NUMBER;
    if (isContent || scoring === "sum") words.push({ form: tokens.form(index), context: contexts[index] });
  }
  return scoring === "sum" ? words : [...new Map(words.map((word) => [`${word.context}${word.form}`, word])).values()];
}
