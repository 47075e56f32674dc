import { areSentiments } from "../labels.ts";
import { largestClasses } from "./class-shares.ts";
import type { Findings } from "./findings.ts";

/** How the page shows a class. */
export interface ClassStyle {
  readonly label: string;
  /** Users' own names stay exactly as they were given. */
  readonly title: string;
  /** Only the classes in the charts have one. */
  readonly colour?: string;
}

/** Blue and orange, which colour-blind readers can tell apart. */
const SENTIMENT_COLOURS = new Map([
  ["positive", "#1d6fb8"],
  ["negative", "#c8500a"],
  ["neutral", "#6f7680"],
]);

/** Each is dark enough for text on white. More than these could not be told apart. */
const PALETTE = ["#1d6fb8", "#c8500a", "#12803c", "#7b3fc4", "#22272e", "#d12a8a", "#8f7500", "#00858f"];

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
