import type { LanguageChoice } from "../languages/language-choice.ts";
import { AFFIRMATIVE, LINK, MENTION, NEGATED, NEGATED_FIRST, type Tokens } from "../text/tokens.ts";

export interface LexiconEntry {
  /** One word or two, each with its context's suffix if the lexicon has contexts; or a pair, as in "a b---c". */
  readonly term: string;
  readonly score: number;
  /** In an automatic lexicon, the term's count in each class: posts in ours, occurrences in NRC's. */
  readonly positive?: number;
  readonly negative?: number;
}

/** One that was built with a language, or with word lists, has those too. */
export interface Lexicon extends LanguageChoice {
  readonly name: string;
  /** Whether it scores terms in negated contexts apart, as AffLex and NegLex do. */
  readonly hasContexts: boolean;
  /** Counted from a corpus, or listed by people. */
  readonly kind?: "automatic" | "manual";
  readonly entries: readonly LexiconEntry[];
}

/** By context. Normal forms are in lower case, so no word ends like these. */
export const CONTEXT_SUFFIXES = ["", "_NEGFIRST", "_NEG"] as const;

export function splitContext(word: string): [word: string, context: number] {
  for (const context of [NEGATED_FIRST, NEGATED]) {
    const suffix = CONTEXT_SUFFIXES[context];
    if (word.endsWith(suffix)) return [word.slice(0, -suffix.length), context];
  }
  return [word, AFFIRMATIVE];
}

/** A term seen this often gets half of its score. Chosen on SemEval-2013's training and development tweets. */
const HALF_TRUST = 100;

/** A rare term's score is mostly noise, so it is drawn towards 0. A score without counts stays as it is. */
export function trustedScore({ score, positive, negative = 0 }: Omit<LexiconEntry, "term">): number {
  return positive === undefined ? score : score / (1 + HALF_TRUST / (positive + negative));
}

/** Whether a term, just tokenized, has one user's name or one link. Its score says nothing of all the others. */
export function isParticular(term: string, tokens: Tokens): boolean {
  for (let index = 0; index < tokens.count; index++) {
    const isPlaceholder = tokens.kinds[index] === MENTION || tokens.kinds[index] === LINK;
    if (isPlaceholder && !term.split(" ").includes(tokens.form(index))) return true;
  }
  return false;
}
