import { sampleCorrelation } from "simple-statistics";

/** From 1. Equal values share the mean of their ranks. */
export function ranksOf(values: readonly number[]): number[] {
  // A typed array sorts without calling back, and scores from few answers have few different values.
  const sorted = Float64Array.from(values).sort();
  const ranks = new Map<number, number>();
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && sorted[end] === sorted[start]) end++;
    ranks.set(sorted[start], (start + end + 1) / 2);
  }
  return values.map((value) => ranks.get(value) as number);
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
