/** A 95% confidence interval. */
export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The normal distribution holds 95% within this many standard deviations. */
const Z = 1.959963984540054;

/** Wilson's score interval for a proportion. With no observations, it is all of 0 to 1. */
export function wilson(successes: number, count: number): Interval {
  if (count === 0) return { low: 0, high: 1 };
  const centre = (successes + Z ** 2 / 2) / (count + Z ** 2);
  const reach = (Z * Math.sqrt((successes * (count - successes)) / count + Z ** 2 / 4)) / (count + Z ** 2);
  return { low: successes === 0 ? 0 : centre - reach, high: successes === count ? 1 : centre + reach };
}
