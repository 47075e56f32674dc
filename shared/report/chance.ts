import { probit } from "simple-statistics";

/** The log-likelihood ratio of a count's own rate against a given one. */
function surpriseOf(count: number, size: number, rate: number): number {
  const term = (seen: number, expected: number): number => (seen === 0 ? 0 : seen * Math.log(seen / expected));
  return term(count, size * rate) + term(size - count, size * (1 - rate));
}

/**
 * The z-score of the difference between two rates, as the signed root of G² (Dunning 1993). The usual formula makes
 * far too much of a word that two posts of a small group have.
 */
export function zOfDifference(count: number, size: number, otherCount: number, otherSize: number): number {
  const pooled = (count + otherCount) / (size + otherSize);
  const surprise = surpriseOf(count, size, pooled) + surpriseOf(otherCount, otherSize, pooled);
  return Math.sign(count * otherSize - otherCount * size) * Math.sqrt(2 * Math.max(0, surprise));
}

/** Among many groups some one is bound to look odd, so the 5% is divided among the comparisons (Bonferroni). */
export const isBeyondChance = (z: number, comparisons: number): boolean => -Math.abs(z) < probit(0.025 / comparisons);

/**
 * An upper bound on the chance that a random sample strays so far from a known rate (Chernoff). Unlike a z-score it
 * holds for rare things too, and for drawing without replacement (Hoeffding 1963).
 */
export const chanceOfStraying = (count: number, size: number, rate: number): number =>
  2 * Math.exp(-surpriseOf(count, size, rate));
