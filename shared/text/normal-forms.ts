import { Tokenizer } from "./tokenizer.ts";
import type { Token } from "./tokens.ts";

// Making a tokenizer takes milliseconds. This one never leaves this file, and no call sees what another left in it.
let tokenizer: Tokenizer | undefined;

export function tokensIn(text: string): Token[] {
  tokenizer ??= new Tokenizer();
  const tokens = tokenizer.tokenize(text);
  return Array.from({ length: tokens.count }, (_, index) => tokens.at(index));
}

/** A text's tokens as lexicons and models spell them. */
export function normalForms(text: string): string[] {
  tokenizer ??= new Tokenizer();
  return tokenizer.tokenize(text).allForms();
}

/** The hash that a token with this normal form has. */
export function hashTerm(form: string): number {
  tokenizer ??= new Tokenizer();
  return tokenizer.tokens.setForm(form).hashes[0];
}
