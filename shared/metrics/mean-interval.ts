// Every command loads intervals.ts. This is a separate file so that only experiments load jStat.
import jStat from "jstat";
import { mean, sampleStandardDeviation } from "simple-statistics";
import type { Interval } from "./intervals.ts";

/** The mean of one value or more, with Student's t interval. With one value, the interval is unbounded. */
export function meanInterval(values: readonly number[]): Interval & { readonly mean: number } {
  const centre = mean([...values]);
  const error = values.length > 1 ? sampleStandardDeviation([...values]) / Math.sqrt(values.length) : undefined;
  const reach = error === undefined ? Infinity : error * jStat.studentt.inv(0.975, values.length - 1);
  return { mean: centre, low: centre - reach, high: centre + reach };
}
