import { DateTime } from "luxon";
import { HOUR } from "./dates.ts";
import { type StoredHours, startOfDay, talliesOf } from "./hour-counts.ts";
import { INTERVALS, type Period } from "./settings.ts";
import { FEWEST_TO_JUDGE } from "./shares.ts";
import { addTally, postsIn, type Tally, tallyAt } from "./tally.ts";

const HOURS_IN = { hour: 1, day: 24, week: 168, month: 730, year: 8766 };
const SPELLINGS = { hour: "yyyy-MM-dd'T'HH:00", day: "yyyy-MM-dd", week: "yyyy-MM-dd", month: "yyyy-MM", year: "yyyy" };

/** As many as a chart shows clearly. */
const MOST_PERIODS = 100;

type Hours = Readonly<ReturnType<typeof talliesOf>>;

/** Hours are on the chosen zone's clock already, so the calendar is UTC's. */
const dateOf = (hour: number): DateTime => DateTime.fromMillis(hour * HOUR, { zone: "utc", locale: "en-US" });

const inOrder = (hours: Hours): Hours => hours.toSorted(([a], [b]) => a - b);

/** Names the period that an hour is in by its start. Weeks start on Monday. It remembers, since Luxon is slow. */
export function periodNamer(interval: Period): (hour: number) => string {
  const names = new Map<number, string>();
  return (hour) => {
    const start = interval === "hour" ? hour : startOfDay(hour);
    if (!names.has(start)) names.set(start, dateOf(start).startOf(interval).toFormat(SPELLINGS[interval]));
    return names.get(start) as string;
  };
}

/** In order. */
export function intoPeriods(hours: Hours, nameOf: (hour: number) => string): Map<string, Tally> {
  const periods = new Map<string, Tally>();
  for (const [hour, tally] of inOrder(hours)) addTally(tallyAt(periods, nameOf(hour)), tally);
  return periods;
}

/**
 * Leaves out the times that lie far from the middle four fifths of the posts: five times as far as those span, and at
 * least five months. Such a time is mostly a blank that was saved as 1970.
 */
export function withoutStrays(hours: Hours, classCount: number): Hours {
  const ordered = inOrder(hours);
  let total = 0;
  const running = ordered.map(([, tally]) => (total += postsIn(tally, classCount + 1)));
  if (total === 0) return ordered;
  const [first, last] = [0.1, 0.9].map((part) => ordered[running.findIndex((posts) => posts >= part * total)][0]);
  const reach = 5 * Math.max(last - first, HOURS_IN.month);
  return ordered.filter(([hour]) => hour >= first - reach && hour <= last + reach);
}

/**
 * The shortest interval that is no finer than the times, does not give too many periods, and puts most posts in
 * periods that are large enough to judge. It stops short of that last aim if there would be only one period.
 */
export function suitableInterval(stored: StoredHours, hasMonths: boolean, classCount: number): Period {
  const hours = withoutStrays(talliesOf(stored), classCount);
  const span = hours.length > 0 ? hours[hours.length - 1][0] - hours[0][0] : 0;
  const hasClock = !stored.isByDay && hours.some(([hour]) => hour !== startOfDay(hour));
  const choices = INTERVALS.slice(INTERVALS.indexOf(hasMonths ? "month" : hasClock ? "hour" : "day")).filter(
    (interval) => span <= MOST_PERIODS * HOURS_IN[interval],
  );
  const sizes = choices.map((interval) =>
    Array.from(intoPeriods(hours, periodNamer(interval)).values(), (tally) => postsIn(tally, classCount)),
  );
  const isUsable = (periods: readonly number[]): boolean =>
    periods.reduce((lead, posts) => lead + (posts >= FEWEST_TO_JUDGE ? posts : -posts), 0) > 0;
  return choices.find((_, at) => isUsable(sizes[at]) || (sizes[at + 1]?.length ?? 0) <= 1) ?? "year";
}

/** A period's start as a Date whose UTC fields show the zone's clock, moved on by `later` periods. */
export const startOfPeriod = (name: string, interval: Period, later = 0): Date =>
  DateTime.fromISO(name, { zone: "utc" })
    .plus({ [interval]: later })
    .toJSDate();
