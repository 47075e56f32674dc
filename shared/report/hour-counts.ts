import type { Period } from "./settings.ts";
import { addTally, type Tally, tallyAt } from "./tally.ts";

/** With more distinct hours than this, a report goes by days or longer periods, unless it is asked for hours. */
const MOST_HOURS = 1_000;

export const startOfDay = (hour: number): number => 24 * Math.floor(hour / 24);

export interface StoredHours {
  /** By DateReader's hour. */
  readonly tallies: readonly (readonly [hour: number, Tally])[];
  /** Whether a day's posts are all counted under its first hour. */
  readonly isByDay: boolean;
}

/** The answers in each hour, or past MOST_HOURS in each day, to bound memory. */
export class HourCounts {
  private readonly tallies = new Map<number, Tally>();
  private readonly mostHours: number;
  private isByDay = false;

  constructor(interval?: Period) {
    this.mostHours = interval === "hour" ? Infinity : MOST_HOURS;
  }

  at(hour: number): Tally {
    if (this.tallies.size > this.mostHours) this.goByDay();
    return tallyAt(this.tallies, this.isByDay ? startOfDay(hour) : hour);
  }

  add({ tallies, isByDay }: StoredHours): void {
    if (isByDay) this.goByDay();
    for (const [hour, tally] of tallies) addTally(this.at(hour), tally);
  }

  get stored(): StoredHours {
    return { tallies: [...this.tallies], isByDay: this.isByDay };
  }

  private goByDay(): void {
    if (this.isByDay) return;
    const { stored } = this;
    this.tallies.clear();
    this.isByDay = true;
    this.add(stored);
  }
}
