import { type AnswerCounts, addCounts, countsAt } from "./answer-counts.ts";
import { startOfDay } from "./periods.ts";
import type { Period } from "./settings.ts";

/** With more distinct hours than this, a report goes by days or longer periods, unless it is asked for hours. */
const MOST_HOURS = 1_000;

/** The answers in each hour. Past MOST_HOURS, a day's posts are all counted under its first hour, to bound memory. */
export class HourCounts {
  private readonly tallies = new Map<number, AnswerCounts>();
  private readonly mostHours: number;
  private isByDay = false;

  constructor(interval?: Period) {
    this.mostHours = interval === "hour" ? Infinity : MOST_HOURS;
  }

  at(hour: number): AnswerCounts {
    if (!this.isByDay && this.tallies.size > this.mostHours) {
      const { stored } = this;
      this.tallies.clear();
      this.isByDay = true;
      this.add(stored);
    }
    return countsAt(this.tallies, this.isByDay ? startOfDay(hour) : hour);
  }

  add(stored: readonly (readonly [number, AnswerCounts])[]): void {
    for (const [hour, tally] of stored) addCounts(this.at(hour), tally);
  }

  get stored(): [number, AnswerCounts][] {
    return [...this.tallies];
  }
}
