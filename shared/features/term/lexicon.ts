import { PerfectTable } from "../../tables/perfect-table.ts";
import { AFFIRMATIVE } from "../../text/tokens.ts";
import type { Sink, WordGroup } from "../feature-group.ts";
import { featureFamily } from "../feature-names.ts";
import { type IndexedLexicon, scoreOf } from "../indexed-lexicon.ts";
import type { ParsedTokens } from "../parsed-tokens.ts";
import type { SpanFeatures } from "./sides.ts";

/** A manual lexicon has no scores for negated words, so negation reverses the sign. */
function scoreInContext(lexicon: IndexedLexicon, tokens: ParsedTokens, index: number): number {
  return (lexicon.isManual && tokens.contexts[index] !== AFFIRMATIVE ? -1 : 1) * scoreOf(lexicon, tokens, index);
}

/** The sum of a span's positive scores, of its negative ones, and of all. */
export function spanScores(lexicon: IndexedLexicon, value: number): SpanFeatures {
  const features = featureFamily(`${lexicon.name} span scores`, 6);
  const bigrams = new PerfectTable(lexicon.bigrams);
  const addScore = (first: number, score: number, sink: Sink): void => {
    if (score === 0) return;
    sink.add(features[first + (score > 0 ? 0 : 1)], score * value);
    sink.add(features[first + 2], score * value);
  };
  return (tokens, span, sink) => {
    for (let at = 0; at < span.length; at++) {
      const index = span[at];
      sink.focus(index, index, 1 / Math.sqrt(span.length));
      addScore(0, scoreInContext(lexicon, tokens, index), sink);
      if (at === 0 || span[at - 1] !== index - 1) continue;
      addScore(3, bigrams.integers[bigrams.find(tokens.bigramKeys[index])] / lexicon.typicalScore / 2, sink);
    }
  };
}

/** Sums a word group's features over a span, divided by the square root of the span's length. */
export function pooled(group: WordGroup): SpanFeatures {
  return (tokens, span, sink) => {
    for (const index of span) {
      sink.focus(index, index, 1 / Math.sqrt(span.length));
      group.emit(tokens, index, sink);
    }
  };
}

const STRENGTHS = [0.25, 0.5, 1, 1.5, 2];

/**
 * A feature for each threshold in STRENGTHS that the span's most positive word reaches, and the same for its most
 * negative word. Sums cannot tell one strong word, which marks an opinion, from many weak ones.
 */
export function strengths(lexicon: IndexedLexicon, value: number): SpanFeatures {
  const families = [1, -1].map((sign) => ({
    sign,
    features: featureFamily(`${lexicon.name} strengths ${sign}`, STRENGTHS.length),
  }));
  return (tokens, span, sink) => {
    for (const { sign, features } of families) {
      let strongest = span[0];
      let strength = -Infinity;
      for (const index of span) {
        const score = sign * scoreInContext(lexicon, tokens, index);
        if (score <= strength) continue;
        strongest = index;
        strength = score;
      }
      sink.focus(strongest, strongest, 1);
      for (let step = 0; step < STRENGTHS.length && strength >= STRENGTHS[step]; step++)
        sink.add(features[step], value);
    }
  };
}
