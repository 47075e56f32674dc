import { breakdownOf, type Evidence, explained, measureBy, type Placer } from "./breakdown.ts";
import { CROSS, groupKeyOf } from "./group-counts.ts";
import type { StoredHours } from "./hour-counts.ts";
import { intoPeriods, periodNamer } from "./periods.ts";
import type { Population } from "./populations.ts";
import type { Period } from "./settings.ts";
import type { ReportSummary } from "./summary.ts";
import { postsIn } from "./tally.ts";

export interface Group extends Population {
  /** For the largest groups and the explained ones, in a report over time. */
  readonly periods?: readonly Population[];
}

export interface ByGroup {
  /** Crossed columns are joined with " × ", as are their values in a group's name. */
  readonly column: string;
  /** Largest first. */
  readonly groups: readonly Group[];
  /** The posts of any groups past the limit. */
  readonly other?: Population;
}

/** This many of the largest get terms, examples and periods. */
const LARGE_GROUPS = 10;

/** No group has this name, since names are trimmed. */
const OTHER = " ";

/** Names a post's group by the spelling that the summary has for it. */
function groupPlacer({ groups }: ReportSummary): Placer {
  const names = new Map(groups.map(({ name }) => [groupKeyOf(name), name]));
  return ({ group }) => (group === undefined ? undefined : (names.get(groupKeyOf(group)) ?? OTHER));
}

/** A report over time gives its `interval`. */
export function byGroupOf(
  summary: ReportSummary,
  columns: readonly string[],
  evidence: Evidence,
  interval?: Period,
): ByGroup {
  const { classes } = evidence;
  const stored = summary.groups.toSorted(
    (a, b) => postsIn(b.tally, classes.length) - postsIn(a.tally, classes.length) || (a.name < b.name ? -1 : 1),
  );
  const placeOf = groupPlacer(summary);
  const tallies = new Map(stored.map(({ name, tally }) => [name, tally]));
  const measured = breakdownOf(tallies, placeOf, evidence, summary.otherGroups);
  const follow = interval && followerOf(placeOf, interval, evidence);
  const sampled = evidence.sampled.flatMap((post) => post.groups.map((answer) => ({ ...post, ...answer })));
  const groups = explained(measured, placeOf, { ...evidence, sampled }, LARGE_GROUPS).map((group, at): Group => {
    const { name, hours } = stored[at];
    return follow && hours && (group.why || at < LARGE_GROUPS) ? { ...group, periods: follow(name, hours) } : group;
  });
  const { otherGroups } = summary;
  const other = otherGroups.length > 0 ? measureBy(placeOf, evidence)("Other groups", otherGroups, OTHER) : undefined;
  return { column: columns.join(CROSS), groups, other };
}

/** Makes the function that measures a group in each period. */
function followerOf(groupOf: Placer, interval: Period, evidence: Evidence) {
  const periodOf = periodNamer(interval);
  const cellOf = (group: string | undefined, period: string): string => `${period} ${group}`;
  const measure = measureBy(
    (post) => (post.hour === undefined ? undefined : cellOf(groupOf(post), periodOf(post.hour))),
    evidence,
  );
  return (group: string, { tallies }: StoredHours): Population[] =>
    Array.from(intoPeriods(tallies, periodOf), ([name, tally]) => measure(name, tally, cellOf(group, name)));
}
