import { withCapacity } from "../tables/grow.ts";
import { Tokenizer } from "./tokenizer.ts";
import type { Tokens } from "./tokens.ts";

const NOT_ASCII = /[\x80-\uffff]/;

/** The kinds of a text's own tokens, and their places as in `text.slice(starts[index], ends[index])`. */
export interface TokenSpans {
  readonly count: number;
  readonly kinds: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

// Not a model's own, which may be in the middle of a batch.
let tokenizer: Tokenizer | undefined;
let starts = new Int32Array(256);
let ends = new Int32Array(256);

/** A text's tokens, whatever its language. The next call overwrites them. */
export function plainTokensIn(text: string): Tokens {
  tokenizer ??= new Tokenizer();
  return tokenizer.tokenize(text);
}

/** `tokens` must hold the text alone. The spans last until the next call, or the next use of the tokens. */
export function tokenSpansIn(text: string, tokens = plainTokensIn(text)): TokenSpans {
  const { ownCount: count, kinds } = tokens;
  if (!NOT_ASCII.test(text)) return { count, kinds, starts: tokens.starts, ends: tokens.ends };
  starts = withCapacity(starts, count);
  ends = withCapacity(ends, count);
  const { input } = tokens.memory;
  for (let index = 0, offset = 0, place = 0; index < count; index++) {
    for (const start = tokens.starts[index]; offset < start; offset++) place += unitsOf(input[offset]);
    starts[index] = place;
    for (const end = tokens.ends[index]; offset < end; offset++) place += unitsOf(input[offset]);
    ends[index] = place;
  }
  return { count, kinds, starts, ends };
}

/** How many indexes of a string the character takes that starts with this byte of UTF-8. */
const unitsOf = (byte: number): number => (byte < 0x80 ? 1 : byte < 0xc0 ? 0 : byte < 0xf0 ? 1 : 2);
