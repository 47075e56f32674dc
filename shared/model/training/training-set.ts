import { atPlace } from "../../errors.ts";
import { BIAS, type Extractor } from "../../features/extractor.ts";
import type { Example } from "../../labels.ts";
import type { Matrix } from "../../learn/matrix.ts";
import { withCapacity } from "../../tables/grow.ts";
import { hashBytes, hashText } from "../../tables/hash.ts";
import type { Tokens } from "../../text/tokens.ts";
import { NewWords } from "./new-words.ts";
import { RowSink } from "./row-sink.ts";

/** Examples as a matrix, with what compiling will need to know of their texts. */
export interface TrainingSet {
  readonly matrix: Matrix;
  /** Each column's feature. */
  readonly features: Int32Array;
  /** The names of the recipe's groups, and each column's index among them. */
  readonly groups: readonly string[];
  readonly groupByColumn: Int32Array;
  /** The same for rows whose tokens are the same. */
  readonly textKeys: Int32Array;
  readonly bigramKeys: Int32Array;
  /** The words that the vocabulary lacks, commonest first. */
  readonly newWords: readonly string[];
}

export const textKeyOf = ({ forms, offsets, count }: Tokens): number => hashBytes(forms, 0, offsets[count]);

export function extractTrainingSet(
  extractor: Extractor,
  examples: readonly Example[],
  onProgress?: (share: number) => void,
): TrainingSet {
  const sink = new RowSink();
  const textKeys = new Int32Array(examples.length);
  const newWords = new NewWords();
  let bigramKeys = new Int32Array(1024);
  let bigramCount = 0;
  for (const [row, { text, term, source, place }] of examples.entries()) {
    if (row % 1000 === 0) onProgress?.(row / examples.length);
    const tokens = atPlace(place ?? `Example ${row + 1}`, () => extractor.read(text, term));
    extractor.emitAll(tokens, sink);
    sink.enter();
    sink.focus(0, 0, 1);
    sink.add(BIAS, 1);
    if (source !== undefined) sink.add(hashText(`source ${source}`), 1);
    sink.endRow();

    textKeys[row] = textKeyOf(tokens);
    bigramKeys = withCapacity(bigramKeys, bigramCount + tokens.count);
    for (let index = 1; index < tokens.count; index++) bigramKeys[bigramCount++] = tokens.bigramKeys[index];
    newWords.add(tokens);
  }
  const { matrix, features, groupByColumn } = sink;
  const groups = [...sink.groups, ...extractor.groupNames];
  return {
    matrix,
    features,
    groups,
    groupByColumn,
    textKeys,
    bigramKeys: bigramKeys.subarray(0, bigramCount),
    newWords: newWords.worthRows,
  };
}
