import { TOKEN_WEIGHTS } from "../../text/token-weights.ts";
import { characterNgrams } from "../character-ngrams.ts";
import type { Recipe } from "../feature-group.ts";
import { lexiconExtremes } from "../lexicon-extremes.ts";
import { lexiconBigramSums, lexiconSums } from "../lexicon-sums.ts";
import { shapes } from "../shapes.ts";
import { wordClusters } from "../word-clusters.ts";
import { bigrams, unigrams } from "../word-ngrams.ts";
import { wordVectors } from "../word-vectors.ts";

const parameters = {
  ...TOKEN_WEIGHTS,
  words: 1,
  bigrams: 1.8,
  letters: 0.7,
  shapes: 1,
  vectors: 1.8,
  clusters: 0.7,
  lexiconSums: 1,
  lexiconBigramSums: 0.5,
  lexiconExtremes: 0.25,
};

/** The NRC method, limited to features whose weights can be summed in advance for each word and bigram. */
export const fast: Recipe<typeof parameters> = {
  parameters,
  groups: ({ lexicons, vectors, clusters }, scale) => [
    unigrams(scale.words),
    bigrams(scale.bigrams),
    characterNgrams(4, 4, scale.letters),
    shapes(scale.shapes),
    ...(vectors ? [wordVectors(vectors, scale.vectors)] : []),
    ...(clusters ? [wordClusters(clusters, scale.clusters)] : []),
    ...lexicons.flatMap((lexicon) => [
      lexiconSums(lexicon, scale.lexiconSums),
      lexiconBigramSums(lexicon, scale.lexiconBigramSums),
      lexiconExtremes(lexicon, scale.lexiconExtremes),
    ]),
  ],
  needs: ["vectors", "clusters", "blind"],
  keepsKnownHashtags: true,
  hasEqualShares: true,
  mostFeatures: 150_000,
  loss: "squared-hinge",
  costs: [0.003, 0.01, 0.02, 0.05, 0.15, 0.5],
};
