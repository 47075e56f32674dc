import type { StoredIdentifier } from "../../languages/identifier.ts";
import { decodeFile, encodeFile, type Header } from "./model-file.ts";

// Format 1 stored no parameters. These are the ones that its models were trained with, so they must never change.
const TOKEN_WEIGHTS = { beforeContrast: 0.7, afterContrast: 1.3, intensified: 1.4, emphasised: 1.25 };
// biome-ignore format: a table
const NRC = {
  revision: 1, words: 1.3, characters: 0.6, pos: 0.5, negation: 1, manualLexicons: 1, vectors: 6, clusters: 1,
  unigramScores: 0.7, taggedScores: 0.4, bigramScores: 0.5, count: 0.3, max: 1.5, last: 0.7,
  pairCount: 0.02, pairTotal: 0.05, pairMax: 0.4, pairLast: 0.2, allCaps: 0.5, emoticons: 2, otherEncodings: 1,
};
// biome-ignore format: a table
const BY_RECIPE: Readonly<Record<string, object>> = {
  fast: {
    words: 1, bigrams: 1.8, letters: 0.7, shapes: 1, vectors: 1.8, clusters: 0.7,
    lexiconSums: 1, lexiconBigramSums: 0.5, lexiconExtremes: 0.25,
  },
  general: {
    ngrams: 0.7, twitter: 0.7, pos: 0.3, wordTags: 0.7, wordDependencies: 0.5,
    lexiconTotal: 0.4, lexiconMax: 0.6, lexiconLast: 0.3, lexiconCount: 0.15,
    tagTotal: 0.25, tagMax: 0.25, tagLast: 0.15, tagCount: 0.15, negators: 1, emoticons: 2, lastEmoticon: 1,
  },
  term: { revision: 1, reach: 4, nearContext: 0.5, wholeContext: 0.3, vectors: 2, targetLexicons: 1, contextLexicons: 3 },
  nrc: NRC,
  "nrc-lite": NRC,
  unigrams: { words: 1 },
};

function withParameters(head: Header): Header {
  return { ...head, parameters: { ...TOKEN_WEIGHTS, ...BY_RECIPE[String(head.recipe)] } };
}

/** A verified file of format 1, in format 2. It records no language, so it still scores every text. */
export function upgrade(file: Uint8Array, name: string, identifier?: StoredIdentifier): Promise<Uint8Array> {
  const { checksum, header } = decodeFile(file, name);
  const term = header.term && withParameters(header.term as Header);
  return encodeFile("sentiment", { id: checksum, languages: [], ...withParameters(header), term, identifier });
}
