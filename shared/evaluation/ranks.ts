import { sampleCorrelation } from "simple-statistics";

/** From 1. Equal values share the mean of their ranks. */
export function ranksOf(values: readonly number[]): number[] {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const ranks = new Array<number>(values.length);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    for (let at = start; at < end; at++) ranks[order[at]] = (start + end + 1) / 2;
  }
  return ranks;
}

export function spearman(first: readonly number[], second: readonly number[]): number {
  return sampleCorrelation(ranksOf(first), ranksOf(second));
}

/** The area under the ROC curve: the chance that a positive outscores a negative, a tie counting half. */
export function areaUnderCurve(positives: readonly number[], negatives: readonly number[]): number {
  const { length } = positives;
  const rankSum = ranksOf(positives.concat(negatives))
    .slice(0, length)
    .reduce((sum, rank) => sum + rank, 0);
  return (rankSum - (length * (length + 1)) / 2) / (length * negatives.length);
}
