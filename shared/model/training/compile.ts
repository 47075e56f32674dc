import type { Extractor } from "../../features/extractor.ts";
import type { Sink } from "../../features/feature-group.ts";
import { EXTREME_LANES } from "../../kernels/text/layout.ts";
import { distinct, PerfectTable } from "../../tables/perfect-table.ts";
import { CONTEXT_COUNT } from "../../text/tokens.ts";
import { type Vocabulary, wordsOf } from "../../text/vocabulary.ts";
import type { CompiledTables, LinearHead, ModelData } from "../format/model-data.ts";
import { MarginSink } from "../scoring/margin-sink.ts";

/** Each pair of weights for all that a function emits, end to end. The next call overwrites them. */
type Weigh = (emit: (sink: Sink) => void) => Float64Array;

/**
 * Runs the word groups once for each word in each context, the bigram groups once for each bigram and the extreme
 * groups once for each sign, and keeps their summed weights. `bigramKeys` must hold every bigram that has a weight.
 */
export function compile(
  extractor: Extractor,
  {
    weights,
    calibration: { scales },
    resources,
  }: Pick<LinearHead & ModelData, "weights" | "calibration" | "resources">,
  bigramKeys: readonly Int32Array[],
): CompiledTables {
  const sink = new MarginSink(extractor.tokens, weights);
  // Two classes fit in a pair as they are.
  const last = Math.max(2, scales.length - 1);
  const pairCount = Math.ceil(last / 2);
  const pairs = new Float64Array(2 * pairCount);
  const weigh: Weigh = (emit) => {
    emit(sink);
    const margins = sink.take();
    const lastLogit = (scales[last] ?? 0) * margins[last];
    for (let k = 0; k < last; k++) pairs[k] = margins[k] - lastLogit / scales[k];
    return pairs;
  };
  const lanes = Math.ceil(extractor.extremeGroups.length / EXTREME_LANES) * EXTREME_LANES;
  return {
    words: compileWords(extractor, weigh, resources.vocabulary, lanes, pairCount),
    idCount: resources.vocabulary.size,
    extremes: compileExtremes(extractor, weigh, lanes, pairCount),
    ...compileBigrams(extractor, weigh, bigramKeys, pairCount),
  };
}

function compileWords(
  extractor: Extractor,
  weigh: Weigh,
  vocabulary: Vocabulary,
  lanes: number,
  pairCount: number,
): Float32Array {
  const width = 2 * pairCount + lanes / 2;
  const rows = new Float32Array(CONTEXT_COUNT * vocabulary.size * width);
  const scores = new Int16Array(rows.buffer);
  const { tokens, extremeGroups } = extractor;
  for (const [index, word] of wordsOf(vocabulary).entries()) {
    const id = index + 1;
    tokens.setForm(word).ids[0] = id;
    for (let context = 0; context < CONTEXT_COUNT; context++) {
      const row = (context * vocabulary.size + id) * width;
      tokens.contexts[0] = context;
      rows.set(
        weigh((sink) => extractor.emitWord(tokens, 0, sink)),
        row,
      );
      for (const [lane, group] of extremeGroups.entries()) {
        scores[2 * (row + 2 * pairCount) + lane] = group.scores[id * CONTEXT_COUNT + context];
      }
    }
  }
  return rows;
}

function compileExtremes({ extremeGroups }: Extractor, weigh: Weigh, lanes: number, pairCount: number): Float32Array {
  const pairs = new Float32Array(4 * lanes * pairCount);
  for (const [lane, group] of extremeGroups.entries()) {
    const place = lane + EXTREME_LANES * Math.floor(lane / EXTREME_LANES);
    for (const [side, sign] of [1, -1].entries()) {
      const weights = weigh((sink) => group.emit(sign, sink)).map((weight) => sign * weight);
      for (let pair = 0; pair < pairCount; pair++)
        pairs.set(weights.subarray(2 * pair, 2 * pair + 2), 4 * lanes * pair + 2 * (place + side * EXTREME_LANES));
    }
  }
  return pairs;
}

function compileBigrams(
  extractor: Extractor,
  weigh: Weigh,
  keyLists: readonly Int32Array[],
  pairCount: number,
): Pick<CompiledTables, "bigrams" | "bigramStep"> {
  const weightsOf = (key: number): Float64Array => weigh((sink) => extractor.emitBigram(key, sink));
  let largest = 1e-6;
  const keys = distinct(keyLists).filter((key) => {
    const weights = weightsOf(key);
    let size = 0;
    for (let at = 0; at < weights.length; at++) size = Math.max(size, Math.abs(weights[at]));
    largest = Math.max(largest, size);
    return size > 0;
  });
  const bigramStep = Math.fround(largest / 32_000);
  const table = PerfectTable.of(keys, pairCount);
  const steps = new Int16Array(table.integers.buffer);
  for (const key of keys) {
    const [weights, row] = [weightsOf(key), 2 * table.find(key)];
    for (let at = 0; at < weights.length; at++) steps[row + at] = Math.round(weights[at] / bigramStep);
  }
  return { bigrams: table.stored, bigramStep };
}
