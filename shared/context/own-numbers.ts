import type { Resources } from "../features/resources.ts";
import { resized } from "../tables/grow.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { UNKNOWN, wordsOf } from "../text/vocabulary.ts";
import { type Network, OWN_WIDTH } from "./network.ts";

/** The same function, with room for the passages' commonest words to learn numbers of their own too. */
export function withOwnNumbers(
  network: Network,
  { vocabulary, blind }: Resources,
  passages: readonly { readonly ids: Int32Array }[],
  most: number,
): Network {
  const counts = new Int32Array(vocabulary.size);
  for (const { ids } of passages) for (let index = 0; index < ids.length; index++) counts[ids[index]]++;
  const spellings = wordsOf(vocabulary);
  const commonest = [...counts.keys()]
    .filter((id) => counts[id] > 0 && id !== UNKNOWN && !blind?.[id])
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, most);
  const words = Int32Array.from(new Set([...network.words, ...commonest.map((id) => hashTerm(spellings[id - 1]))]));
  return { ...network, words, own: resized(network.own, words.length * OWN_WIDTH) };
}
