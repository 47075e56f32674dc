import { PerfectTable } from "../tables/perfect-table.ts";
import { CONTEXT_COUNT } from "../text/tokens.ts";
import type { BigramGroup, Sink, WordGroup } from "./feature-group.ts";
import { featureFamily } from "./feature-names.ts";
import type { IndexedLexicon } from "./indexed-lexicon.ts";

const STATISTICS = 4;

/** The count and the total score of a lexicon's positive words, and of its negative ones, in each context. */
export function lexiconSums({ name, unigrams, typicalScore }: IndexedLexicon, value: number): WordGroup {
  const features = featureFamily(`${name} sums`, STATISTICS * CONTEXT_COUNT);
  return {
    name: `lexicon ${name}`,
    scope: "word",
    needsId: true,
    emit({ ids, contexts }, index, sink) {
      const score = unigrams[ids[index] * CONTEXT_COUNT + contexts[index]];
      if (score !== 0) addScore(sink, features, STATISTICS * contexts[index], score / typicalScore, value);
    },
  };
}

/** The count and the total score of a lexicon's positive bigrams, and of its negative ones. */
export function lexiconBigramSums({ name, bigrams, typicalScore }: IndexedLexicon, value: number): BigramGroup {
  const features = featureFamily(`${name} bigram sums`, STATISTICS);
  const table = new PerfectTable(bigrams);
  return {
    name: `lexicon ${name}`,
    scope: "bigram",
    emit(key, sink) {
      const score = table.integers[table.find(key)];
      if (score !== 0) addScore(sink, features, 0, score / typicalScore, value);
    },
  };
}

function addScore(sink: Sink, features: Int32Array, first: number, score: number, value: number): void {
  const side = first + (score > 0 ? 0 : 2);
  sink.add(features[side], value / 2);
  sink.add(features[side + 1], value * score);
}
