import type { ByLabel, Label } from "../labels.ts";
import type { Share } from "./shares.ts";

interface WithShares {
  readonly shares: ByLabel<Share>;
}

/** With no posts `shares` is empty, and a class named "constructor" would find what every object inherits. */
export const shareIn = ({ shares }: WithShares, label: Label): Share | undefined =>
  Object.hasOwn(shares, label) ? shares[label] : undefined;

/** The classes with the most posts, in the model's order. */
export function largestClasses(classes: readonly Label[], overall: WithShares, most: number): string[] {
  const sizeOf = (label: Label): number => shareIn(overall, label)?.counted ?? 0;
  const largest = classes.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, most);
  return classes.filter((label) => largest.includes(label));
}
