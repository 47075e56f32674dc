import type { Language } from "./language.ts";
import { TextReader } from "./text-reader.ts";
import type { Tokens } from "./tokens.ts";

const BLANK_AFTER_ELISION = /(?<=[\p{L}\p{M}\p{N}]['’]) (?=\p{L})/gu;
const LAST_IS_ELIDED = /[\p{L}\p{M}\p{N}]['’]$/u;

/**
 * Reads the terms of a list as the tokens that they stand for. It differs from reading a text where a language elides,
 * since "n'" is one token only if a letter follows it.
 */
export class TermReader {
  readonly tokens: Tokens;
  private readonly reader: TextReader;
  private readonly elides: boolean;

  constructor(language: Language) {
    this.reader = new TextReader(language);
    this.tokens = this.reader.tokens;
    this.elides = language.elides === true;
  }

  split(term: string): Tokens {
    if (!this.elides) return this.reader.split(term);
    const joined = term.replace(BLANK_AFTER_ELISION, "");
    if (!LAST_IS_ELIDED.test(joined)) return this.reader.split(joined);
    const tokens = this.reader.split(`${joined}a`);
    const last = tokens.count - 1;
    // The letter stays part of a hashtag or a link.
    if (tokens.form(last) !== "a") return this.reader.split(joined);
    tokens.count = tokens.ownCount = last;
    return tokens;
  }

  /** With their roles, contexts and bigram keys. */
  read(term: string): Tokens {
    this.split(term);
    this.reader.endText();
    return this.reader.analyseTexts(0, 1);
  }

  forms(term: string): string[] {
    return this.split(term).allForms();
  }
}
