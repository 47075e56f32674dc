import { DateTime } from "luxon";
import { type AnswerCounts, addCounts, countsAt } from "./answer-counts.ts";
import { HOUR } from "./dates.ts";
import { INTERVALS, type Period } from "./settings.ts";

const HOURS_IN = { hour: 1, day: 24, week: 168, month: 730, year: 8766 };
const SPELLINGS = { hour: "yyyy-MM-dd'T'HH:00", day: "yyyy-MM-dd", week: "yyyy-MM-dd", month: "yyyy-MM", year: "yyyy" };

/** As many as a chart shows clearly. */
const MOST_PERIODS = 100;

/** Hours are on the chosen zone's clock already, so the calendar is UTC's. */
const dateOf = (hour: number): DateTime => DateTime.fromMillis(hour * HOUR, { zone: "utc", locale: "en-US" });

export const startOfDay = (hour: number): number => 24 * Math.floor(hour / 24);

/** The shortest interval that does not give too many periods, and is no finer than the times. */
export function suitableInterval(hours: readonly number[], hasMonths = false): Period {
  const span = hours.reduce((a, b) => Math.max(a, b), -Infinity) - hours.reduce((a, b) => Math.min(a, b), Infinity);
  const hasClock = hours.some((hour) => hour !== startOfDay(hour));
  const choices = INTERVALS.slice(INTERVALS.indexOf(hasMonths ? "month" : hasClock ? "hour" : "day"));
  return choices.find((interval) => span <= MOST_PERIODS * HOURS_IN[interval]) ?? "year";
}

/** In order, each named by its start. Weeks start on Monday. */
export function intoPeriods(
  hours: readonly (readonly [number, AnswerCounts])[],
  interval: Period,
): Map<string, AnswerCounts> {
  const periods = new Map<string, AnswerCounts>();
  for (const [hour, tally] of hours.toSorted(([a], [b]) => a - b)) {
    addCounts(countsAt(periods, dateOf(hour).startOf(interval).toFormat(SPELLINGS[interval])), tally);
  }
  return periods;
}

/** A period's start as a Date whose UTC fields show the zone's clock, moved on by `later` periods. */
export const startOfPeriod = (name: string, interval: Period, later = 0): Date =>
  DateTime.fromISO(name, { zone: "utc" })
    .plus({ [interval]: later })
    .toJSDate();
