import type { Period } from "./settings.ts";
import { countPost, type Judgement, type Tally } from "./tally.ts";

/** With more distinct hours than this, a report goes by days or longer periods, unless it is asked for hours. */
const MOST_HOURS = 1_000;

export const startOfDay = (hour: number): number => 24 * Math.floor(hour / 24);

/** Flat, since a chunk may have nearly as many of its groups' hours as it has posts. */
export interface StoredHours {
  /** DateReader's. One may come several times. */
  readonly hours: readonly number[];
  /** Their tallies, end to end and all of one length. */
  readonly counts: readonly number[];
  /** Whether a day's posts are all counted under its first hour. */
  readonly isByDay: boolean;
}

export function talliesOf({ hours, counts }: StoredHours): [hour: number, Tally][] {
  const length = counts.length / hours.length;
  return hours.map((hour, at) => [hour, counts.slice(at * length, (at + 1) * length)]);
}

/** A chunk's answers as they come, with a tally for each run of one hour. Finding each post's hour is left to the sum. */
export class HourLog {
  private readonly hours: number[] = [];
  private readonly counts: number[] = [];

  count(hour: number, judgement: Judgement, withProbabilities: boolean): void {
    const { hours, counts } = this;
    const length = 1 + judgement.probabilities.length * (withProbabilities ? 2 : 1);
    if (hours.length === 0 || hours[hours.length - 1] !== hour) {
      hours.push(hour);
      for (let index = 0; index < length; index++) counts.push(0);
    }
    countPost(counts, judgement, withProbabilities, counts.length - length);
  }

  get stored(): StoredHours {
    return { hours: this.hours, counts: this.counts, isByDay: false };
  }
}

/** The answers in each hour, or past MOST_HOURS in each day, to bound memory. */
export class HourCounts {
  /** Where each hour's tally starts. */
  private readonly starts = new Map<number, number>();
  private counts: number[] = [];
  private readonly mostHours: number;
  private isByDay = false;

  constructor(interval?: Period) {
    this.mostHours = interval === "hour" ? Infinity : MOST_HOURS;
  }

  add({ hours, counts, isByDay }: StoredHours): void {
    if (isByDay) this.goByDay();
    const length = (counts.length / hours.length) | 0;
    for (let at = 0; at < hours.length; at++) {
      const start = this.startOf(hours[at], length);
      for (let index = 0; index < length; index++) this.counts[start + index] += counts[at * length + index];
    }
  }

  get stored(): StoredHours {
    return { hours: [...this.starts.keys()], counts: this.counts, isByDay: this.isByDay };
  }

  private startOf(hour: number, length: number): number {
    if (this.starts.size > this.mostHours) this.goByDay();
    // A Map finds an integer much faster than a float of the same value.
    const key = (this.isByDay ? startOfDay(hour) : hour) | 0;
    const { starts, counts } = this;
    const known = starts.get(key);
    if (known !== undefined) return known;
    starts.set(key, counts.length);
    for (let index = 0; index < length; index++) counts.push(0);
    return counts.length - length;
  }

  private goByDay(): void {
    if (this.isByDay) return;
    const { stored } = this;
    this.starts.clear();
    this.counts = [];
    this.isByDay = true;
    this.add(stored);
  }
}
