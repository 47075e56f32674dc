import type { Mention } from "./target-list.ts";
import type { Span } from "./target-scorer.ts";

/** The characters that are read on each side of a mention. A tweet is always read whole. */
const REACH = 300;

export interface Excerpt {
  readonly text: string;
  readonly mentions: readonly Span[];
  readonly others: readonly Span[];
}

/**
 * The parts of a text that lie near one target's mentions, which `own` gives as indexes into `all`.
 * Reading the whole of a long text for each of its targets would take quadratic time.
 */
export function excerptAround(text: string, all: readonly Mention[], own: readonly number[]): Excerpt {
  const { name } = all[own[0]];
  const excerpt = { text: "", mentions: [] as Span[], others: [] as Span[] };
  for (let nth = 0; nth < own.length; nth++) {
    let first = own[nth];
    while (nth + 1 < own.length && all[own[nth + 1]].from - all[own[nth]].to <= 2 * REACH) nth++;
    const [from, to] = [edgeOf(text, all[first].from, -1), edgeOf(text, all[own[nth]].to, 1)];
    if (excerpt.text !== "") excerpt.text += "\n";
    const shift = excerpt.text.length - from;
    excerpt.text += text.slice(from, to);
    while (first > 0 && all[first - 1].from >= from) first--;
    for (let at = first; at < all.length && all[at].to <= to; at++)
      excerpt[all[at].name === name ? "mentions" : "others"].push({
        from: all[at].from + shift,
        to: all[at].to + shift,
      });
  }
  return excerpt;
}

/** The furthest place within reach, in that direction, that cuts no word. */
function edgeOf(text: string, place: number, direction: 1 | -1): number {
  let edge = place + direction * REACH;
  if (edge <= 0 || edge >= text.length) return direction < 0 ? 0 : text.length;
  while (edge !== place && text[edge] > " ") edge -= direction;
  return edge;
}
