import type { EnglishDictionary } from "../../shared/languages/english-dictionary.ts";
import { Random } from "../../shared/learn/random.ts";
import { commonVectors, SKIP_GRAM_DEFAULTS, type VectorTable } from "../../shared/learn/skip-gram.ts";
import { TokenCorpus } from "../../shared/learn/token-corpus.ts";
import { Tokenizer } from "../../shared/text/tokenizer.ts";

/** Han and Kavuluru's filter. It keeps foreign words out of the vocabulary. */
const LEAST_ENGLISH = 0.4;
const MIN_COUNT = 8;

export function englishVectors(
  texts: readonly string[],
  dictionary: EnglishDictionary,
  onProgress: (share: number) => void,
): VectorTable {
  const [tokenizer, corpus] = [new Tokenizer(), new TokenCorpus()];
  const order = Int32Array.from(texts.keys());
  new Random(1).shuffle(order);
  for (const index of order) {
    const tokens = tokenizer.tokenizeBytes(Buffer.from(texts[index]));
    if (dictionary.share(tokens) >= LEAST_ENGLISH) corpus.add(tokens);
  }
  return commonVectors(corpus.numbered(MIN_COUNT), SKIP_GRAM_DEFAULTS, onProgress);
}
