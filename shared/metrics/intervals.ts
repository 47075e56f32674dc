import { bisect, mean, sampleStandardDeviation } from "simple-statistics";

/** A 95% confidence interval. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

const CONFIDENCE = 0.95;
/** The normal distribution holds that share within this many standard deviations. */
const Z = 1.959963984540054;

/** Wilson's score interval for a proportion. With no observations, it is all of 0 to 1. */
export function wilson(successes: number, count: number): Interval {
  if (count === 0) return { low: 0, high: 1 };
  const centre = (successes + Z ** 2 / 2) / (count + Z ** 2);
  const reach = (Z * Math.sqrt((successes * (count - successes)) / count + Z ** 2 / 4)) / (count + Z ** 2);
  return { low: successes === 0 ? 0 : centre - reach, high: successes === count ? 1 : centre + reach };
}

/** The mean of one value or more, with Student's t interval. One value alone bounds nothing. */
export function meanInterval(values: readonly number[]): Interval & { readonly mean: number } {
  const centre = mean([...values]);
  const error = values.length > 1 ? sampleStandardDeviation([...values]) / Math.sqrt(values.length) : undefined;
  const reach = error === undefined ? Infinity : error * criticalT(values.length - 1);
  return { mean: centre, low: centre - reach, high: centre + reach };
}

function criticalT(degreesOfFreedom: number): number {
  return bisect((t) => shareWithin(t, degreesOfFreedom) - CONFIDENCE, 1, 13, 100, 1e-12);
}

/** P(|T| < t) for whole degrees of degreesOfFreedom: Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function shareWithin(t: number, degreesOfFreedom: number): number {
  const angle = Math.atan(t / Math.sqrt(degreesOfFreedom));
  const isOdd = degreesOfFreedom % 2 === 1;
  let sum = 0;
  for (let power = +isOdd, term = Math.cos(angle) ** power; power <= degreesOfFreedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}
