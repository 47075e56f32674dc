import { TOKEN_WEIGHTS } from "../../text/token-weights.ts";
import { NB_WEIGHTING, type Recipe } from "../feature-group.ts";
import { bigramStatistics, taggedStatistics, unigramStatistics } from "../lexicon-statistics.ts";
import { presence } from "../presence.ts";
import { rewrittenNgrams } from "../rewritten-ngrams.ts";
import { wordWithDependency, wordWithTag } from "../sentiment-words.ts";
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

/** The ten groups of Han and Kavuluru §5. */
export const TEN_GROUPS = [
  "lexicon-scores",
  "lexicon-counts",
  "tag-scores",
  "tag-counts",
  "pos",
  "word-tags",
  "word-dependencies",
  "ngrams",
  NB_WEIGHTING,
  "twitter",
] as const;

const parameters = {
  ...TOKEN_WEIGHTS,
  ngrams: 0.7,
  twitter: 0.7,
  pos: 0.3,
  wordTags: 0.7,
  wordDependencies: 0.5,
  lexiconTotal: 0.4,
  lexiconMax: 0.6,
  lexiconLast: 0.3,
  lexiconCount: 0.15,
  tagTotal: 0.25,
  tagMax: 0.25,
  tagLast: 0.15,
  tagCount: 0.15,
  negators: 1,
  emoticons: 2,
  lastEmoticon: 1,
};

/** Han and Kavuluru 2015, §4. */
export const general: Recipe<typeof parameters> = {
  parameters,
  groups: ({ lexicons }, scale) => [
    presence("ngrams", rewrittenNgrams(scale.ngrams)),
    ...[allCaps, hashtag, elongated, punctuation].map((feature) => tokenCounts("twitter", feature, scale.twitter)),
    tokenCounts("pos", tag, scale.pos),
    presence("word-tags", tokenCounts("", wordWithTag(lexicons), scale.wordTags)),
    presence("word-dependencies", wordWithDependency(lexicons, scale.wordDependencies)),
    ...lexicons.flatMap((lexicon) => [
      ...[unigramStatistics, bigramStatistics].flatMap((statistics) => [
        statistics(
          lexicon,
          { total: scale.lexiconTotal, max: scale.lexiconMax, last: scale.lexiconLast },
          "lexicon-scores",
        ),
        statistics(lexicon, { count: scale.lexiconCount }, "lexicon-counts"),
      ]),
      taggedStatistics(lexicon, { total: scale.tagTotal, max: scale.tagMax, last: scale.tagLast }, "tag-scores"),
      taggedStatistics(lexicon, { count: scale.tagCount }, "tag-counts"),
    ]),
    tokenCounts("lexicon-counts", negator, scale.negators),
    tokenCounts("lexicon-counts", emoticons(), scale.emoticons),
    lastToken("lexicon-counts", emoticons(), scale.lastEmoticon),
  ],
  needs: ["tagger", "parser"],
  naiveBayes: "ngrams",
  loss: "squared-hinge",
  costs: [0.002, 0.004, 0.008, 0.016, 0.04, 0.1],
};
