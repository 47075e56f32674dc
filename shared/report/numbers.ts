import type { Interval } from "../metrics/intervals.ts";

export const whole = (count: number): string => count.toLocaleString("en-US");
export const plural = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
/** For the JSON and the CSV. Adding 0 turns -0 into the 0 that JSON has. */
export const rounded = (value: number): number => Number(value.toFixed(6)) + 0;
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** In whole points, since bounds are no more exact than that, unless the range is so narrow that it would vanish. */
export function range({ low, high }: Interval): string {
  const digits = high - low < 0.05 ? 1 : 0;
  const [from, to] = [low, high].map((bound) => (100 * bound).toFixed(digits));
  return `${from}–${to}%`;
}
