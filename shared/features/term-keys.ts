import { AFFIRMATIVE } from "../text/tokens.ts";

const NEGATED_MARK = 0x5bd1e995;

/** A word's key in its context, so that `word` and `word_NEG` are different features. */
export function termKey(hash: number, context: number): number {
  return context === AFFIRMATIVE ? hash : hash ^ NEGATED_MARK;
}
