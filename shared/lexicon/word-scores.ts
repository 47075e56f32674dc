import type { Language } from "../text/language.ts";
import { TermReader } from "../text/term-reader.ts";
import { AFFIRMATIVE, NEGATED } from "../text/tokens.ts";
import { CONTEXT_SUFFIXES, isParticular, type Lexicon, splitContext } from "./lexicon.ts";
import { type NegationStrategy, underStrategy } from "./negation-strategies.ts";

/** A lexicon's single words by normal form, scored under one way of treating negation. */
export class WordScores {
  readonly affirmative = new Map<string, number>();
  /** With their contexts' suffixes. */
  private readonly negated = new Map<string, number>();
  private readonly strategy: NegationStrategy;

  constructor(lexicon: Lexicon, strategy: NegationStrategy, language: Language) {
    this.strategy = strategy;
    const reader = new TermReader(language);
    for (const { term, score } of (strategy === "contextual" ? underStrategy(lexicon, strategy) : lexicon).entries) {
      const [word, context] = splitContext(term);
      const tokens = word.includes(" ") ? undefined : reader.split(word);
      if (tokens?.count !== 1 || isParticular(word, tokens)) continue;
      const form = tokens.form(0);
      const scores = context === AFFIRMATIVE ? this.affirmative : this.negated;
      const key = form + CONTEXT_SUFFIXES[context];
      if (form === word || !scores.has(key)) scores.set(key, score);
    }
  }

  get(form: string, context: number): number | undefined {
    const { affirmative, negated, strategy } = this;
    const score = affirmative.get(form);
    if (context === AFFIRMATIVE || strategy === "disregarding") return score;
    if (strategy === "reversing") return score && -score;
    return negated.get(form + CONTEXT_SUFFIXES[context]) ?? negated.get(form + CONTEXT_SUFFIXES[NEGATED]);
  }
}
