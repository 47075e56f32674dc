import type { Label } from "../labels.ts";
import { contrastsOf, notableOf } from "./contrasts.ts";
import { comparedClasses, comparesPolarities } from "./drivers.ts";
import type { LabelledPost } from "./labels/labelled-posts.ts";
import { type Measure, measureOf, type Population } from "./populations.ts";
import { reasonFinder } from "./reasons.ts";
import type { Tally } from "./tally.ts";
import type { TermIndex } from "./term-index.ts";
import type { SampledPost } from "./text-sample.ts";

/** What every breakdown of a report draws on. */
export interface Evidence {
  readonly classes: readonly Label[];
  readonly labelled?: readonly LabelledPost[];
  readonly sampled: readonly SampledPost[];
  readonly index: TermIndex;
  /** Gives the test for terms that say nothing of the population of that name. */
  readonly ownTerms?: (name: string) => (term: string) => boolean;
}

/** Names the group or the period that a post is in, if any. */
export type Placer = (post: { readonly group?: string; readonly hour?: number }) => string | undefined;

/** Measures the populations that `placeOf` names, each with its own labelled posts. */
export function measureBy(placeOf: Placer, { classes, labelled }: Evidence): Measure {
  const parts = new Map<string, LabelledPost[]>();
  for (const post of labelled ?? []) {
    const name = placeOf(post);
    if (name !== undefined && !parts.get(name)?.push(post)) parts.set(name, [post]);
  }
  return measureOf(classes, labelled && { all: labelled, parts });
}

/** Measures each part of the posts, and sets it against the rest. `others` are in no part, but in every rest. */
export function breakdownOf(
  tallies: ReadonlyMap<string, Tally>,
  placeOf: Placer,
  evidence: Evidence,
  others?: Tally,
): Population[] {
  const measure = measureBy(placeOf, evidence);
  const contrasts = contrastsOf([...tallies.values()], evidence.classes, others);
  return Array.from(tallies, ([name, tally], at) => ({ ...measure(name, tally), againstRest: contrasts[at] }));
}

/** Gives the notable parts their terms and examples, and the first `leading` ones too. */
export function explained(
  populations: readonly Population[],
  placeOf: Placer,
  { classes, sampled, index, ownTerms }: Evidence,
  leading = 0,
): Population[] {
  const chosen = new Set([...populations.slice(0, leading), ...notableOf(populations, classes)]);
  const places = sampled.map(placeOf);
  const placed = sampled.filter((_, at) => places[at] !== undefined);
  const finders = classes.map((label, k) => reasonFinder(placed, index, label, k));
  return populations.map((population) => {
    const { name, againstRest } = population;
    if (!againstRest || !chosen.has(population)) return population;
    const own = sampled.filter((_, at) => places[at] === name);
    const labels = comparesPolarities(classes) ? comparedClasses(classes).toReversed() : [againstRest.label];
    const why = labels.map((label) => finders[classes.indexOf(label)](own, ownTerms?.(name)));
    return { ...population, why };
  });
}
