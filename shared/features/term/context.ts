import { combine, hashText } from "../../tables/hash.ts";
import { AFFIRMATIVE, CONTEXT_COUNT, ENDS_CLAUSE } from "../../text/tokens.ts";
import { featureFamily } from "../feature-names.ts";
import type { IndexedLexicon } from "../indexed-lexicon.ts";
import type { ParsedTokens } from "../parsed-tokens.ts";
import { termKey } from "../term-keys.ts";
import type { SpanFeatures } from "./sides.ts";

// Each feature here needs a word of the target that has a sentiment. So the context can turn such a word, but has no
// weight of its own to lend to a name or a plain word.

/** By a word's sign, and by whether it is negated. */
const MODIFIERS = featureFamily("modifier", 4);
const SENSE = hashText("sense");

/** The lexicons' score for some tokens, as if none were negated, brought between -1 and 1. */
function valence(lexicons: readonly IndexedLexicon[], { ids }: ParsedTokens, span: readonly number[]): number {
  let sum = 0;
  for (const { unigrams, typicalScore } of lexicons) {
    for (const index of span) sum += unigrams[ids[index] * CONTEXT_COUNT + AFFIRMATIVE] / typicalScore;
  }
  return Math.tanh(sum / (lexicons.length || 1));
}

/** Each word's valence, times each of the `reach` tokens before it in its clause: "hardly", "far from", "too". */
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

/** A one-word target times the valence of the rest, which tells the senses of "sick" or "cheap" apart. */
export function senses(lexicons: readonly IndexedLexicon[]): SpanFeatures {
  return (tokens, span, sink) => {
    const [first, last] = tokens.target;
    if (first !== last || valence(lexicons, tokens, [first]) === 0) return;
    sink.focus(first, last, 1);
    sink.add(combine(SENSE, tokens.hashes[first]), valence(lexicons, tokens, span));
  };
}
