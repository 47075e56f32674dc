// What a column holds, judged by its first values.
import { labelNamed } from "../read/label-reader.ts";

export function mostly<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.length > 0 && items.filter(test).length >= 0.9 * items.length;
}

export const filled = (values: readonly string[]): string[] => values.filter((value) => value !== "");

/** A number, a date or a time. */
export const isNumeric = (value: string): boolean => /^[-+]?\d[\d:.,/TZ+ -]*$/.test(value);
export const isLabel = (value: string): boolean => /^__label__\S+$/.test(value) || labelNamed(value) !== undefined;

/** Counts, ids or links. */
export const holdsNoWords = (values: readonly string[]): boolean =>
  mostly(filled(values), (value) => /^([\d.,]+ ?([km]|comments?)?|true|false|https?:\S+|\w*\d{4}\w*)$/i.test(value));

/** Some scripts have no blanks, and two of their characters count as a word. Markup, dates and links hold none. */
const WORD = /(?<=^|[ \n>"'])[a-zà-\u0dff]{2,}(?![\w/:.@=]\S|\w)|[\u0e00-\u0eff\u3040-\ud7af]{2}/gi;

/** A value that comes again adds none, so a category or an app's name is not prose. */
export function wordsPerValue(values: readonly string[]): number {
  const distinct = [...new Set(filled(values))].filter((value) => !/^[[{]["'{]/.test(value));
  const words = distinct.reduce((sum, value) => sum + (value.slice(0, 200).match(WORD)?.length ?? 0), 0);
  return words / Math.max(1, filled(values).length, values.length / 3);
}

export const holdsProse = (values: readonly string[]): boolean => wordsPerValue(values) >= 2.5;

/** Numbers, labels, or one word of a few. */
export function holdsKeys(values: readonly string[]): boolean {
  const isFewWords = values.length >= 8 && new Set(values).size <= 0.75 * values.length;
  return mostly(values, (value) => isNumeric(value) || isLabel(value) || (isFewWords && /^[\w-]+$/.test(value)));
}
