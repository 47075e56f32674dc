import { Tokens } from "../text/tokens.ts";

/** One text's tokens, with the tags, the parse and the target that an Extractor adds if the recipe needs them. */
export class ParsedTokens extends Tokens {
  tags: ArrayLike<number> = [];
  heads: ArrayLike<number> = [];
  relations: ArrayLike<number> = [];
  /** The first and last token of the phrase in question. */
  target: readonly [first: number, last: number] = [0, 0];
}
