import type { Interval } from "../metrics/intervals.ts";

export const whole = (count: number): string => count.toLocaleString("en-US");
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** In whole points, since a share's bounds are no more exact than that. */
export const range = ({ low, high }: Interval): string => `${Math.round(100 * low)}–${Math.round(100 * high)}%`;
