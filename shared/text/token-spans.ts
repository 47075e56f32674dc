import { Tokenizer } from "./tokenizer.ts";

/** A token's kind, and its place as in `text.slice(from, to)`. */
export interface TokenSpan {
  readonly kind: number;
  readonly from: number;
  readonly to: number;
}

// Not a model's own, which may be in the middle of a batch.
let tokenizer: Tokenizer | undefined;

export function tokenSpansIn(text: string): TokenSpan[] {
  tokenizer ??= new Tokenizer();
  const { count, kinds, starts, ends } = tokenizer.tokenize(text);
  let [index, bytes] = [0, 0];
  const indexAt = (offset: number): number => {
    while (bytes < offset) {
      const code = text.codePointAt(index) as number;
      bytes += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
      index += code < 0x10000 ? 1 : 2;
    }
    return index;
  };
  const spans: TokenSpan[] = [];
  for (let at = 0; at < count; at++) spans.push({ kind: kinds[at], from: indexAt(starts[at]), to: indexAt(ends[at]) });
  return spans;
}
