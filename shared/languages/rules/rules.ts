import type { Language } from "../../text/language.ts";

/** What one language's file holds. Every word is in normal form. */
export interface LanguageRules {
  readonly language: Language;
  /** Words that, as hashtags, give a post its label when a lexicon is built. */
  readonly seeds: Readonly<Record<"positive" | "negative", readonly string[]>>;
}

export const words = (text: string): string[] => text.trim().split(/\s+/);
