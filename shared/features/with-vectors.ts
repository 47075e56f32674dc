import { CLUSTERS_PER_WORD, clusterVectors, toUnitLength } from "../learn/clusters.ts";
import type { VectorTable } from "../learn/skip-gram.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { CONTEXT_COUNT } from "../text/tokens.ts";
import { idsOf, UNKNOWN, vocabularyOf, wordsOf } from "../text/vocabulary.ts";
import { type Resources, withVocabulary } from "./resources.ts";

const CLUSTER_COUNT = 1000;

/** Adds words and their vectors, and clusters them, replacing any earlier vectors. `raw` has one vector after another. */
export function withVectors(resources: Resources, words: readonly string[], raw: Float32Array): Resources {
  const extended = withVocabulary(resources, words);
  const dimensions = raw.length / words.length;
  const unit = centredUnitVectors(raw, dimensions);
  const nearest = clusterVectors(unit, dimensions, Math.min(CLUSTER_COUNT, words.length));
  const lookUp = idsOf(extended.vocabulary);
  const ids = words.map((word) => lookUp.get(hashTerm(word)));
  const rowCount = ids.reduce((most, id) => Math.max(most, id), 0) + 1;
  // Eight bits cover four standard deviations, which a unit vector's values seldom exceed.
  const step = 4 / Math.sqrt(dimensions) / 127;
  const values = new Int8Array(rowCount * dimensions);
  const clusters = new Uint16Array(rowCount * CLUSTERS_PER_WORD);
  for (const [index, id] of ids.entries()) {
    for (let axis = 0; axis < dimensions; axis++) {
      values[id * dimensions + axis] = Math.max(
        -127,
        Math.min(127, Math.round(unit[index * dimensions + axis] / step)),
      );
    }
    for (let place = 0; place < CLUSTERS_PER_WORD; place++) {
      clusters[id * CLUSTERS_PER_WORD + place] = nearest[index * CLUSTERS_PER_WORD + place] + 1;
    }
  }
  return { ...extended, vectors: { dimensions, step, values }, clusters };
}

/**
 * Puts a user's vectors in place of any others. Their words come first in the vocabulary, since the table of vectors ends
 * with the last of them. Of the earlier words, those stay that a lexicon scores or that a model is blind to.
 */
export function withOwnVectors(resources: Resources, { words, vectors }: VectorTable): Resources {
  const { lexicons, blind } = resources;
  const scoresOf = (unigrams: Int16Array, id: number): Int16Array =>
    unigrams.subarray(id * CONTEXT_COUNT, (id + 1) * CONTEXT_COUNT);
  const isUsed = (id: number): boolean =>
    blind?.[id] === 1 || lexicons.some(({ unigrams }) => scoresOf(unigrams, id).some(Boolean));
  const vocabulary = vocabularyOf([...words, ...wordsOf(resources.vocabulary).filter((_, at) => isUsed(at + 1))]);
  const ids = idsOf(resources.vocabulary);
  const oldIds = [UNKNOWN, ...wordsOf(vocabulary).map((word) => ids.get(hashTerm(word)))];
  const renumbered = lexicons.map((lexicon) => {
    const unigrams = new Int16Array(vocabulary.size * CONTEXT_COUNT);
    for (const [id, old] of oldIds.entries()) unigrams.set(scoresOf(lexicon.unigrams, old), id * CONTEXT_COUNT);
    return { ...lexicon, unigrams };
  });
  return withVectors(
    {
      ...resources,
      vocabulary,
      lexicons: renumbered,
      blind: blind && Uint8Array.from(oldIds, (old) => blind[old] ?? 0),
    },
    words,
    vectors,
  );
}

function centredUnitVectors(raw: Float32Array, dimensions: number): Float32Array {
  const mean = new Float64Array(dimensions);
  for (let at = 0; at < raw.length; at++) mean[at % dimensions] += (raw[at] * dimensions) / raw.length;
  const unit = raw.map((value, at) => value - mean[at % dimensions]);
  for (let at = 0; at < unit.length; at += dimensions) unit.set(toUnitLength(unit.subarray(at, at + dimensions)), at);
  return unit;
}

/** The vectors, their clusters and their words, without the lexicons. */
export function onlyVectors({ language, vocabulary, vectors, clusters }: Resources): Resources {
  const wordCount = vectors ? vectors.values.length / vectors.dimensions - 1 : 0;
  return {
    language,
    vocabulary: vocabularyOf(wordsOf(vocabulary).slice(0, wordCount)),
    lexicons: [],
    vectors,
    clusters,
  };
}
