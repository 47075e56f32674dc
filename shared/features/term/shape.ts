import { hashText } from "../../tables/hash.ts";
import { ALL_CAPS, STOP_WORD, WORD } from "../../text/tokens.ts";
import { characterBounds } from "../characters.ts";
import { featureFamily } from "../feature-names.ts";
import type { ParsedTokens } from "../parsed-tokens.ts";
import type { TokenFeature } from "../token-counts.ts";
import { focusOn, type SpanFeatures } from "./sides.ts";

const [TITLE_CASE, UPPER_CASE, WORD_COUNT, MEAN_LENGTH, LONG_WORD] = featureFamily("term shape", 5);
const ONLY_STOP_WORDS = hashText("only stop words");
const POSITIONS = featureFamily("position", 3);
const NAMES = featureFamily("proper name", 2);
const LONG = 8;

const startsWithCapital = ({ memory: { input }, starts }: ParsedTokens, index: number): boolean =>
  input[starts[index]] >= 0x41 && input[starts[index]] <= 0x5a;

/** Whether every word starts with a capital. A single word counts only after another word, so not at a sentence's start. */
export const properName: SpanFeatures = (tokens, span, sink) => {
  const { kinds, flags } = tokens;
  const [first, last] = tokens.target;
  if (first === last && (first === 0 || kinds[first - 1] !== WORD)) return;
  if (!span.every((index) => kinds[index] === WORD && !(flags[index] & ALL_CAPS) && startsWithCapital(tokens, index)))
    return;
  focusOn(tokens, span, sink);
  sink.add(NAMES[Number(first < last)], 1);
};

/** Whether all the words are in capitals, or else whether they all start with one. */
export const letterCase: SpanFeatures = (tokens, span, sink) => {
  const { kinds, flags } = tokens;
  const words = span.filter((index) => kinds[index] === WORD);
  focusOn(tokens, span, sink);
  if (words.length === 0) return;
  if (words.every((index) => flags[index] & ALL_CAPS)) sink.add(UPPER_CASE, 1);
  else if (words.every((index) => startsWithCapital(tokens, index))) sink.add(TITLE_CASE, 1);
};

/** Whether the span has only stop words, and if so whether it has one, two, three or more. */
export const stopWords: SpanFeatures = (tokens, span, sink) => {
  if (!span.every((index) => tokens.flags[index] & STOP_WORD)) return;
  focusOn(tokens, span, sink);
  sink.add(ONLY_STOP_WORDS, 1);
  sink.add(ONLY_STOP_WORDS + Math.min(span.length, 4), 1);
};

/** The number of words, their mean length in characters, and whether any is long. */
export function lengths({ inBytes = false } = {}): SpanFeatures {
  return (tokens, span, sink) => {
    const sizes = span.map((index) => characterBounds(tokens, index, inBytes).length - 1);
    focusOn(tokens, span, sink);
    sink.add(WORD_COUNT, Math.log(1 + span.length));
    // Words that the user has muted have length 0, and the logarithm of 0 is not finite.
    if (sizes.some(Boolean)) sink.add(MEAN_LENGTH, Math.log(sizes.reduce((sum, size) => sum + size) / sizes.length));
    if (sizes.some((size) => size >= LONG)) sink.add(LONG_WORD, 1);
  };
}

/** Whether the target starts the text, ends it, or lies inside. */
export const position: SpanFeatures = (tokens, span, sink) => {
  const [first, last] = tokens.target;
  focusOn(tokens, span, sink);
  sink.add(POSITIONS[first === 0 ? 0 : last === tokens.ownCount - 1 ? 1 : 2], 1);
};

/** How many of the span's tokens have each feature. */
export function counted(...features: readonly TokenFeature[]): SpanFeatures {
  return (tokens, span, sink) => {
    for (const index of span) {
      sink.focus(index, index, 1);
      for (const featureOf of features) if (featureOf(tokens, index) !== 0) sink.add(featureOf(tokens, index), 1);
    }
  };
}
