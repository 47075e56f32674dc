import { areSentiments, LABELS } from "../../labels.ts";
import { largestClasses } from "../class-shares.ts";
import type { Findings } from "../findings.ts";

/** How the page shows a class. */
export interface ClassStyle {
  readonly label: string;
  /** Users' own names stay exactly as they were given. */
  readonly title: string;
  /** Only the classes in the charts have one. */
  readonly colour?: string;
}

/** The style sheet gives each of these a light and a dark shade. */
const colourAt = (index: number): string => `var(--c${index})`;

const SENTIMENT_COLOURS = new Map<string, string>(LABELS.map((label, k) => [label, colourAt(k)]));

/** More than these could not be told apart. Grey is kept for neutral. */
const PALETTE = [0, 1, 3, 4, 5, 6, 7, 8].map(colourAt);

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** In the model's order, which may mean something, as that of stars does. The largest classes get the colours. */
export function classStylesOf({ classes, overall }: Findings): ClassStyle[] {
  const charted = largestClasses(classes, overall, PALETTE.length);
  const reserved = charted.map((label) => SENTIMENT_COLOURS.get(label));
  const free = PALETTE.filter((colour) => !reserved.includes(colour));
  return classes.map((label) => ({
    label,
    title: areSentiments(classes) ? capitalised(label) : label,
    colour: charted.includes(label) ? (SENTIMENT_COLOURS.get(label) ?? free.shift()) : undefined,
  }));
}

export const isCharted = ({ colour }: ClassStyle): boolean => colour !== undefined;
