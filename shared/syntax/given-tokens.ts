import { tokensIn } from "../text/normal-forms.ts";
import { type Tokens, WORD } from "../text/tokens.ts";

const encoder = new TextEncoder();

/** Makes `tokens` one token for each word, as an annotated corpus split them, however our tokenizer would. */
export function setWords(tokens: Tokens, words: readonly string[]): Tokens {
  const { input } = tokens.memory;
  const { starts, ends, kinds, flags, forms, offsets, hashes } = tokens;
  tokens.setCount(words.length);
  for (const [index, word] of words.entries()) {
    const pieces = tokensIn(word);
    const form = encoder.encode(pieces.map((piece) => piece.form).join(""));
    starts[index] = index > 0 ? ends[index - 1] : 0;
    ends[index] = starts[index] + encoder.encodeInto(word, input.subarray(starts[index])).written;
    // Kinds are numbered from words to punctuation, so "e-mail" is a word and "$5" a number.
    kinds[index] = pieces.length > 0 ? Math.min(...pieces.map(({ kind }) => kind)) : WORD;
    flags[index] = pieces.find(({ kind }) => kind === kinds[index])?.flags ?? 0;
    forms.set(form, offsets[index]);
    offsets[index + 1] = offsets[index] + form.length;
    hashes[index] = tokens.memory.kernels.hashForm(offsets[index], offsets[index + 1]);
  }
  return tokens;
}
