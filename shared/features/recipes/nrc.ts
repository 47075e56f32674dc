import { TOKEN_WEIGHTS } from "../../text/token-weights.ts";
import type { Tokens } from "../../text/tokens.ts";
import { characterNgrams } from "../character-ngrams.ts";
import type { FeatureGroup, Recipe } from "../feature-group.ts";
import type { IndexedLexicon } from "../indexed-lexicon.ts";
import {
  bigramStatistics,
  pairStatistics,
  type Scales,
  taggedStatistics,
  unigramStatistics,
} from "../lexicon-statistics.ts";
import { manualSums } from "../manual-lexicon.ts";
import { negatedContexts } from "../negated-contexts.ts";
import { presence } from "../presence.ts";
import {
  allCaps,
  elongated,
  emoticons,
  hashtag,
  lastToken,
  negator,
  punctuation,
  tag,
  tokenCounts,
} from "../token-counts.ts";
import { wordClusters } from "../word-clusters.ts";
import { wordNgrams } from "../word-ngrams.ts";
import { wordVectors } from "../word-vectors.ts";

const parameters = {
  ...TOKEN_WEIGHTS,
  /** Models of format 1 have revision 1. It counts negators and not negated contexts. */
  revision: 2,
  words: 1.3,
  characters: 0.6,
  pos: 0.5,
  negation: 1,
  manualLexicons: 1,
  // These three scale an automatic lexicon's totals. Its other statistics are also multiplied by `count`, `max` or `last`.
  unigramScores: 0.7,
  taggedScores: 0.4,
  bigramScores: 0.5,
  count: 0.3,
  max: 1.5,
  last: 0.7,
  pairCount: 0.02,
  pairTotal: 0.05,
  pairMax: 0.4,
  pairLast: 0.2,
  allCaps: 0.5,
  emoticons: 2,
  otherEncodings: 1,
  vectors: 6,
  clusters: 1,
};
type Parameters = typeof parameters;

function automatic(lexicon: IndexedLexicon, scale: Parameters, tokens: Tokens): FeatureGroup[] {
  const { count, max, last } = scale;
  const scaled = (total: number): Scales => ({ count: count * total, total, max: max * total, last: last * total });
  const forPairs = { count: scale.pairCount, total: scale.pairTotal, max: scale.pairMax, last: scale.pairLast };
  return [
    unigramStatistics(lexicon, scaled(scale.unigramScores)),
    taggedStatistics(lexicon, scaled(scale.taggedScores)),
    bigramStatistics(lexicon, scaled(scale.bigramScores)),
    ...(lexicon.pairs ? [pairStatistics(lexicon, lexicon.pairs, forPairs, tokens)] : []),
  ];
}

const encodings = (scale: Parameters): FeatureGroup[] => [
  tokenCounts("encodings/all-caps", allCaps, scale.allCaps),
  tokenCounts("encodings/hashtags", hashtag, scale.otherEncodings),
  tokenCounts("encodings/punctuation", punctuation, scale.otherEncodings),
  lastToken("encodings/punctuation", punctuation, scale.otherEncodings),
  presence("encodings/emoticons", tokenCounts("", emoticons(), scale.emoticons)),
  lastToken("encodings/emoticons", emoticons(), scale.otherEncodings),
  tokenCounts("encodings/elongation", elongated, scale.otherEncodings),
];

const groupsUpTo =
  (longestNgram: number): Recipe<Parameters>["groups"] =>
  ({ lexicons, clusters, vectors }, scale, tokens) => [
    presence("ngrams/words", wordNgrams(longestNgram, scale.words)),
    presence("ngrams/characters", characterNgrams(3, 5, scale.characters)),
    tokenCounts("pos", tag, scale.pos),
    tokenCounts("negation", scale.revision === 1 ? negator : negatedContexts(), scale.negation),
    ...lexicons.flatMap((lexicon) =>
      lexicon.isManual ? [manualSums(lexicon, scale.manualLexicons)] : automatic(lexicon, scale, tokens),
    ),
    ...encodings(scale),
    ...(vectors ? [wordVectors(vectors, scale.vectors)] : []),
    ...(clusters ? [presence("clusters", wordClusters(clusters, scale.clusters))] : []),
  ];

/**
 * Every message-level feature of Kiritchenko et al. §5.2.1, and two things that the paper lacks: word vectors and
 * naive Bayes weighting. Those and the scales were chosen by cross-validation.
 */
export const nrc: Recipe<Parameters> = {
  parameters,
  groups: groupsUpTo(4),
  needs: ["tagger", "pairs", "clusters", "vectors"],
  naiveBayes: "ngrams",
  loss: "squared-hinge",
  costs: [0.0005, 0.001, 0.002, 0.004, 0.008, 0.02, 0.05],
};

/** Han and Kavuluru's baseline: `nrc` without clusters, pairs, n-grams of more than two words and the Sentiment140 lexicon. */
export const nrcLite: Recipe<Parameters> = {
  ...nrc,
  groups: groupsUpTo(2),
  leavesOut: /sentiment140/i,
  needs: ["tagger"],
  naiveBayes: undefined,
};

/** The papers' baseline: which words occur. */
export const unigramBaseline: Recipe = {
  leavesOut: /./,
  ...nrcLite,
  parameters: { ...TOKEN_WEIGHTS, words: 1 },
  groups: (_, scale) => [presence("ngrams/words", wordNgrams(1, scale.words))],
  needs: [],
  costs: [0.003, 0.01, 0.03, 0.1, 0.3, 1],
};
