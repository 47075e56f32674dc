import { Phrases } from "../lexicon/phrases.ts";
import { combine } from "../tables/hash.ts";
import { ABSENT, PerfectTable } from "../tables/perfect-table.ts";
import type { Tokens } from "../text/tokens.ts";
import { HASHTAG } from "../text/tokens.ts";
import type { Sink, TextGroup } from "./feature-group.ts";
import { type IndexedLexicon, type PairTables, pathOf, scoreOf } from "./indexed-lexicon.ts";
import { ScoreStatistics, type Statistic } from "./score-statistics.ts";

export type Scales = Partial<Record<Statistic, number>>;

/** Room for the part-of-speech tags. It is more than any of our tag sets needs. */
export const TAG_SLOTS = 32;

/** Statistics of a lexicon's unigram scores, over all tokens and over hashtags. */
export function unigramStatistics(lexicon: IndexedLexicon, scales: Scales, part = "unigrams"): TextGroup {
  const statistics = new ScoreStatistics(`${lexicon.name} unigrams`, 2, scales);
  return {
    name: `${pathOf(lexicon)}/${part}`,
    scope: "text",
    emit(tokens, sink) {
      for (let index = 0; index < tokens.count; index++) {
        const score = scoreOf(lexicon, tokens, index);
        if (score === 0) continue;
        statistics.add(0, score, index, index, sink);
        if (tokens.kinds[index] === HASHTAG) statistics.add(1, score, index, index, sink);
      }
      statistics.finish(sink);
    },
  };
}

/** Statistics of a lexicon's unigram scores for each part-of-speech tag. */
export function taggedStatistics(lexicon: IndexedLexicon, scales: Scales, part = "tags"): TextGroup {
  const statistics = new ScoreStatistics(`${lexicon.name} by tag`, TAG_SLOTS, scales);
  return {
    name: `${pathOf(lexicon)}/${part}`,
    scope: "text",
    emit(tokens, sink) {
      for (let index = 0; index < tokens.ownCount; index++) {
        const score = scoreOf(lexicon, tokens, index);
        if (score !== 0) statistics.add(tokens.tags[index], score, index, index, sink);
      }
      statistics.finish(sink);
    },
  };
}

export function bigramStatistics(lexicon: IndexedLexicon, scales: Scales, part = "bigrams"): TextGroup {
  const statistics = new ScoreStatistics(`${lexicon.name} bigrams`, 1, scales);
  const table = new PerfectTable(lexicon.bigrams);
  return {
    name: `${pathOf(lexicon)}/${part}`,
    scope: "text",
    emit({ ownCount, bigramKeys }, sink) {
      for (let index = 1; index < ownCount; index++) {
        const score = table.integers[table.find(bigramKeys[index])];
        if (score !== 0) statistics.add(0, score / lexicon.typicalScore, index - 1, index, sink);
      }
      statistics.finish(sink);
    },
  };
}

/** A tweet has hundreds of pairs, so they are looked up this many at a time. */
const BATCH = 512;

export function pairStatistics(lexicon: IndexedLexicon, pairs: PairTables, scales: Scales, tokens: Tokens): TextGroup {
  const statistics = new ScoreStatistics(`${lexicon.name} pairs`, 1, scales);
  const [tableAt, keysAt] = [tokens.memory.placeTable(pairs.scores), tokens.memory.place(new Int32Array(BATCH))];
  const [firsts, lasts, phrases] = [new Int32Array(BATCH), new Int32Array(BATCH), new Phrases()];
  const known = new PerfectTable(pairs.phrases);
  const isKnown = (key: number): boolean => known.find(key) !== ABSENT;
  let count = 0;
  let target: Sink;
  const flush = (): void => {
    tokens.memory.kernels.replaceKeys(tableAt, keysAt, count);
    const { integers } = tokens.memory;
    for (let pair = 0; pair < count; pair++) {
      const score = integers[(keysAt >> 2) + pair];
      if (score !== 0) statistics.add(0, score / lexicon.typicalScore, firsts[pair], lasts[pair], target);
    }
    count = 0;
  };
  const queue = (earlier: number, later: number): void => {
    tokens.memory.integers[(keysAt >> 2) + count] = combine(phrases.keys[earlier], phrases.keys[later]);
    firsts[count] = phrases.firsts[earlier];
    lasts[count] = phrases.lasts[later];
    if (++count === BATCH) flush();
  };
  return {
    name: `${pathOf(lexicon)}/pairs`,
    scope: "text",
    emit(_tokens, sink) {
      target = sink;
      phrases
        .list(tokens, () => true)
        .keep(isKnown)
        .visitPairs(queue);
      flush();
      statistics.finish(sink);
    },
  };
}
