import { Tokens } from "../text/tokens.ts";

/** One text's tokens, with what an Extractor finds out for the recipes that need it. */
export class ParsedTokens extends Tokens {
  tags: ArrayLike<number> = [];
  heads: ArrayLike<number> = [];
  relations: ArrayLike<number> = [];
  /** The first and last token of the phrase in question. */
  target: readonly [first: number, last: number] = [0, 0];
}
