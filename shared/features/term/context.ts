import { combine, hashText } from "../../tables/hash.ts";
import { AFFIRMATIVE, CONTEXT_COUNT, ENDS_CLAUSE } from "../../text/tokens.ts";
import { featureFamily } from "../feature-names.ts";
import type { IndexedLexicon } from "../indexed-lexicon.ts";
import type { ParsedTokens } from "../parsed-tokens.ts";
import { termKey } from "../term-keys.ts";
import type { SpanFeatures } from "./sides.ts";

// These features exist only when the target has a word with a lexicon score. So the context can change that word's
// sentiment, but cannot give a sentiment to a name or a neutral word.

/** Four families of features: for a negative or a positive word, affirmed or negated. */
const MODIFIERS = featureFamily("modifier", 4);
const SENSE = hashText("sense");

/** The tokens' total score, ignoring negation, averaged over the lexicons and squashed to between -1 and 1. */
function valence(lexicons: readonly IndexedLexicon[], { ids }: ParsedTokens, span: readonly number[]): number {
  let sum = 0;
  for (const { unigrams, typicalScore } of lexicons) {
    for (const index of span) sum += unigrams[ids[index] * CONTEXT_COUNT + AFFIRMATIVE] / typicalScore;
  }
  return Math.tanh(sum / (lexicons.length || 1));
}

/**
 * A feature for each of the `reach` tokens before a scored word in its clause, such as "hardly" or "too".
 * Its value is the strength of the word's valence.
 */
export function modifiers(
  lexicons: readonly IndexedLexicon[],
  reach: number,
  value: number,
  blind?: Uint8Array,
): SpanFeatures {
  return (tokens, span, sink) => {
    const { hashes, contexts, flags, ids } = tokens;
    for (const index of span) {
      const score = valence(lexicons, tokens, [index]);
      if (score === 0) continue;
      const family = MODIFIERS[2 * Number(score > 0) + Number(contexts[index] !== AFFIRMATIVE)];
      for (let before = index - 1; before >= Math.max(0, index - reach) && !(flags[before] & ENDS_CLAUSE); before--) {
        if (blind?.[ids[before]]) continue;
        sink.focus(before, before, value);
        sink.add(combine(family, termKey(hashes[before], contexts[before])), Math.abs(score));
      }
    }
  };
}

/** A feature for a one-word target, whose value is the context's valence. It tells the senses of "sick" apart. */
export function senses(lexicons: readonly IndexedLexicon[]): SpanFeatures {
  return (tokens, span, sink) => {
    const [first, last] = tokens.target;
    if (first !== last || valence(lexicons, tokens, [first]) === 0) return;
    sink.focus(first, last, 1);
    sink.add(combine(SENSE, tokens.hashes[first]), valence(lexicons, tokens, span));
  };
}
