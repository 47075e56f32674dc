import { hasBaseLexicon } from "../../library/files/lexicon-files.ts";
import { readLexicon } from "../../library/read-lexicon.ts";
import {
  NEGATION_STRATEGIES,
  type NegationStrategy,
  usesBaseLexicon,
} from "../../shared/lexicon/negation-strategies.ts";
import type { LexiconMetrics, PolarityTest } from "../../shared/lexicon-study/evaluation.ts";

export interface LexiconResult extends LexiconMetrics {
  readonly lexicon: string;
  /** Which of its entries were used. A lexicon without contexts is all "base". */
  readonly part: "base" | "AffLex" | "AffLex and NegLex";
  readonly negation: NegationStrategy;
}

/** Measures a lexicon under each way of treating negation that it allows (Kiritchenko et al., Table 8). */
export async function evaluateLexicon(path: string, test: PolarityTest): Promise<LexiconResult[]> {
  const parts = (await hasBaseLexicon(path)) ? [true, false] : [false];
  const lexicons = await Promise.all(parts.map((base) => readLexicon(path, { base, unigramsOnly: true })));
  return lexicons.flatMap((lexicon) =>
    NEGATION_STRATEGIES.toReversed()
      .filter((negation) => lexicon.hasContexts || usesBaseLexicon(negation))
      .map((negation) => ({
        lexicon: lexicon.name,
        part: !lexicon.hasContexts ? "base" : usesBaseLexicon(negation) ? "AffLex" : "AffLex and NegLex",
        negation,
        ...test.measure(lexicon, negation),
      })),
  );
}
