import { type AnswerCounts, addCounts, countsAt } from "./answer-counts.ts";
import { startOfDay } from "./periods.ts";
import type { Period } from "./settings.ts";

/** This many hours span more than any report shows by the hour, unless it is asked to. */
const MOST_HOURS = 1_000;

/** A tally for each hour. Once hours are seen to be too fine, a day's posts go to its first hour. */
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
