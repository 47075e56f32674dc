import type { Failures } from "../records/failures.ts";
import { breakdownOf, type Evidence, explained, type Placer } from "./breakdown.ts";
import { isSurelyWorse, worstFirst } from "./contrasts.ts";
import { talliesOf } from "./hour-counts.ts";
import { intoPeriods, periodNamer, suitableInterval, withoutStrays } from "./periods.ts";
import type { Population } from "./populations.ts";
import type { Period, ReportSettings } from "./settings.ts";
import type { ReportSummary } from "./summary.ts";

export interface ByTime {
  readonly column: string;
  readonly timeZone: string;
  readonly interval: Period;
  readonly periods: readonly Population[];
  /** The names of periods so far from the others that the charts leave them out. */
  readonly strays: readonly string[];
  /** Where the periods are longer than days. */
  readonly worstDay?: Population;
  /** Posts without a readable time. They are in no period, but count in the rest of the report. */
  readonly undated: Failures;
}

export function byTimeOf(
  { hours, hasMonths, undated }: ReportSummary,
  column: string,
  { timeZone = "UTC", ...settings }: ReportSettings,
  evidence: Evidence,
): ByTime {
  const { classes } = evidence;
  const interval = settings.interval ?? suitableInterval(hours, hasMonths, classes.length);
  const tallies = talliesOf(hours);
  const periodsBy = (length: Period): Population[] => {
    const placeOf = periodPlacer(length);
    return explained(breakdownOf(intoPeriods(tallies, periodNamer(length)), placeOf, evidence), placeOf, evidence);
  };
  const periods = periodsBy(interval);
  const near = intoPeriods(withoutStrays(tallies, classes.length), periodNamer(interval));
  const strays = periods.map(({ name }) => name).filter((name) => !near.has(name));
  const hidesDays = !hasMonths && interval !== "hour" && interval !== "day";
  const days = hidesDays ? periodsBy("day") : [];
  const judged = worstFirst(days, classes);
  // If most days are too small to judge, the worst of the rest may be an ordinary one.
  const worstDay = 2 * judged.length >= days.length ? judged.at(0) : judged.find(isSurelyWorse);
  return {
    column,
    timeZone,
    interval,
    periods,
    strays,
    worstDay,
    undated,
  };
}

function periodPlacer(interval: Period): Placer {
  const nameOf = periodNamer(interval);
  return ({ hour }) => (hour === undefined ? undefined : nameOf(hour));
}
