import { areSentiments, type Label } from "../labels.ts";
import { isBeyondChance, zOfDifference } from "./chance.ts";
import { rounded } from "./numbers.ts";
import type { Contrast, Population } from "./populations.ts";
import { FEWEST_TO_JUDGE } from "./shares.ts";
import { postsIn, sumOf, type Tally, without } from "./tally.ts";

export const ranksByNegative = (classes: readonly Label[]): boolean =>
  areSentiments(classes) && classes.includes("negative");

/** One for each tally, unless it or the rest is too small to judge. `others` belong to every rest. */
export function contrastsOf(
  tallies: readonly Tally[],
  classes: readonly Label[],
  others: Tally = [],
): (Contrast | undefined)[] {
  const whole = sumOf([...tallies, others]);
  const sizeOf = (tally: Tally): number => postsIn(tally, classes.length);
  const watched = ranksByNegative(classes) ? [classes.indexOf("negative")] : [...classes.keys()];
  const comparisons = watched.length * tallies.filter((tally) => sizeOf(tally) >= FEWEST_TO_JUDGE).length;
  return tallies.map((tally) => {
    const rest = without(whole, tally);
    const [size, restSize] = [tally, rest].map(sizeOf);
    if (Math.min(size, restSize) < FEWEST_TO_JUDGE) return undefined;
    const [{ k, z }] = watched
      .map((k) => ({ k, z: zOfDifference(tally[k] ?? 0, size, rest[k] ?? 0, restSize) }))
      .sort((a, b) => b.z - a.z);
    return {
      label: classes[k],
      share: rounded((tally[k] ?? 0) / size),
      restShare: rounded((rest[k] ?? 0) / restSize),
      z: rounded(z),
      beyondChance: isBeyondChance(z, comparisons),
    };
  });
}

export type Compared<Each = Population> = Each & { readonly againstRest: Contrast };

const compared = <Each extends Population>(populations: readonly Each[]): Compared<Each>[] =>
  populations.filter((each): each is Compared<Each> => each.againstRest !== undefined);

/** The most negative first; with other classes, the one that differs most surely. */
export function worstFirst<Each extends Population>(populations: readonly Each[], classes: readonly Label[]) {
  const by = ranksByNegative(classes) ? "share" : "z";
  return compared(populations).sort((a, b) => b.againstRest[by] - a.againstRest[by]);
}

export const isSurelyWorse = ({ againstRest }: Compared): boolean => againstRest.beyondChance && againstRest.z > 0;

const MOST_UNUSUAL = 4;

/** The worst, the worst beyond chance, and those that differ most surely from the rest. */
export function notableOf<Each extends Population>(populations: readonly Each[], classes: readonly Label[]): Each[] {
  const unusual = compared(populations)
    .filter(({ againstRest }) => againstRest.beyondChance)
    .sort((a, b) => Math.abs(b.againstRest.z) - Math.abs(a.againstRest.z));
  const ranked = worstFirst(populations, classes);
  return [
    ...new Set([...ranked.slice(0, 1), ...ranked.filter(isSurelyWorse).slice(0, 1), ...unusual.slice(0, MOST_UNUSUAL)]),
  ];
}
