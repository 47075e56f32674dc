import type { EnglishDictionary } from "../../shared/languages/english-dictionary.ts";
import { Random } from "../../shared/learn/random.ts";
import { learnVectors, SKIP_GRAM_DEFAULTS } from "../../shared/learn/skip-gram.ts";
import { TokenCorpus } from "../../shared/learn/token-corpus.ts";
import { Tokenizer } from "../../shared/text/tokenizer.ts";

/** Han and Kavuluru's filter. It keeps foreign words out of the vocabulary. */
const LEAST_ENGLISH = 0.4;
const MIN_COUNT = 8;
/** Rarer words help to train the vectors, but their own are poor and would fill the file. */
const KEPT_WORDS = 50_000;

/** The commonest words, and their vectors end to end. */
export function englishVectors(
  texts: readonly string[],
  dictionary: EnglishDictionary,
  onProgress: (share: number) => void,
): { words: string[]; vectors: Float32Array } {
  const [tokenizer, corpus] = [new Tokenizer(), new TokenCorpus()];
  const order = Int32Array.from(texts.keys());
  new Random(1).shuffle(order);
  for (const index of order) {
    const tokens = tokenizer.tokenizeBytes(Buffer.from(texts[index]));
    if (dictionary.share(tokens) >= LEAST_ENGLISH) corpus.add(tokens);
  }
  const numbered = corpus.numbered(MIN_COUNT);
  const vectors = learnVectors(numbered, SKIP_GRAM_DEFAULTS, onProgress);
  return {
    words: numbered.words.slice(0, KEPT_WORDS),
    vectors: vectors.slice(0, KEPT_WORDS * SKIP_GRAM_DEFAULTS.dimensions),
  };
}
