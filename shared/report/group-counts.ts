import { HourCounts, type StoredHours } from "./hour-counts.ts";
import type { Period } from "./settings.ts";
import { addTally, postsIn, type Tally } from "./tally.ts";

export const MOST_GROUPS = 20_000;
/** Only this many are followed over time, since each costs as much as the whole timeline. */
const MOST_FOLLOWED = 100;

export interface StoredGroup {
  readonly name: string;
  readonly tally: Tally;
  /** Left out if some of its times were not kept. */
  readonly hours?: StoredHours;
}

/** "Leeds" and "LEEDS" are one group, under the spelling that came first. */
export const groupKeyOf = (name: string): string => name.normalize("NFKC").toLowerCase();

interface Group {
  readonly name: string;
  readonly tally: Tally;
  hours?: HourCounts;
}

/** Adds up the groups of several summaries, in bounded memory. */
export class GroupTotals {
  /** The posts of groups past MOST_GROUPS. */
  readonly others: Tally = [];
  private readonly groups = new Map<string, Group>();
  private readonly interval?: Period;

  constructor(interval?: Period) {
    this.interval = interval;
  }

  add(stored: readonly StoredGroup[], classCount: number): void {
    const { groups } = this;
    for (const { name, tally, hours } of stored) {
      const key = groupKeyOf(name);
      if (!groups.has(key) && groups.size < MOST_GROUPS)
        groups.set(key, { name, tally: [], hours: new HourCounts(this.interval) });
      const group = groups.get(key);
      addTally(group?.tally ?? this.others, tally);
      if (hours) group?.hours?.add(hours);
      else if (group) group.hours = undefined;
    }
    const followed = [...groups.values()].filter(({ hours }) => hours);
    followed.sort((a, b) => postsIn(b.tally, classCount) - postsIn(a.tally, classCount));
    for (const group of followed.slice(MOST_FOLLOWED)) group.hours = undefined;
  }

  get stored(): StoredGroup[] {
    return Array.from(this.groups.values(), ({ name, tally, hours }) => ({ name, tally, hours: hours?.stored }));
  }
}
