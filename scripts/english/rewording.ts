import type { Resources } from "../../shared/features/resources.ts";
import { CLUSTERS_PER_WORD } from "../../shared/learn/clusters.ts";
import type { Random } from "../../shared/learn/random.ts";
import { CONTEXT_COUNT } from "../../shared/text/tokens.ts";

/** By id. The commonest words carry a sentence's grammar, and rare ones have poor vectors. */
const [FIRST_PLAIN, FIRST_LOADED, LAST] = [400, 40, 12_000];
const CHANGED_SHARE = 0.5;

/**
 * Makes the function that swaps some of a sentence's words for others of the same cluster and connotation.
 * A layer then learns the construction, and not the sentence.
 */
export function reworderOf({ clusters, lexicons }: Resources, random: Random): (ids: Int32Array) => Int32Array {
  const { unigrams, step } = lexicons.find(({ name }) => name === "connotation") as Resources["lexicons"][number];
  const scoreOf = (id: number): number => Math.round(unigrams[id * CONTEXT_COUNT] * step);
  const kindOf = (id: number): string => `${clusters?.[id * CLUSTERS_PER_WORD]} ${scoreOf(id)}`;
  const isOpen = (id: number): boolean => id < LAST && id >= (Math.abs(scoreOf(id)) > 1 ? FIRST_LOADED : FIRST_PLAIN);
  const byKind = new Map<string, number[]>();
  for (let id = 0; id < LAST; id++) if (isOpen(id)) byKind.set(kindOf(id), [...(byKind.get(kindOf(id)) ?? []), id]);
  return (ids) =>
    ids.map((id) => {
      if (!isOpen(id) || random.fraction() >= CHANGED_SHARE) return id;
      const alike = byKind.get(kindOf(id)) as number[];
      return alike[random.below(alike.length)];
    });
}
