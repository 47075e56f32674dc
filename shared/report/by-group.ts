import { groupColumnsOf } from "../records/layout.ts";
import { breakdownOf, type Evidence, explained, measureBy, type Placer } from "./breakdown.ts";
import { groupKeyOf } from "./group-counts.ts";
import { ownTermsOf, unmentionedOf } from "./group-names.ts";
import { type StoredHours, talliesOf } from "./hour-counts.ts";
import { CROSS } from "./memberships.ts";
import { intoPeriods, periodNamer } from "./periods.ts";
import type { Population } from "./populations.ts";
import type { Period, ReportSettings } from "./settings.ts";
import type { ReportSummary } from "./summary.ts";
import { postsIn } from "./tally.ts";
import type { SampledPost } from "./text-sample.ts";

export interface Group extends Population {
  /** For the largest groups and the explained ones, in a report over time. */
  readonly periods?: readonly Population[];
}

export interface ByGroup {
  /** Crossed columns are joined with " × ", as are their values in a group's name. */
  readonly column: string;
  /** Whether a group holds the posts that have a target, with their sentiment toward it. */
  readonly isByTarget: boolean;
  /** The listed targets that no post mentions. */
  readonly unmentioned?: readonly string[];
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
  const spellings = new Set(names.values());
  return ({ group }) => (group === undefined || spellings.has(group) ? group : (names.get(groupKeyOf(group)) ?? OTHER));
}

/** A post with its answer in one group. Spreading the two takes many times as long. */
const inGroup = (
  { key, text, terms, groups, hour }: SampledPost,
  { group, winner, probability }: SampledPost["groups"][number],
) => ({ key, text, terms, winner, probability, groups, hour, group });

/** Undefined if the settings group by nothing. A report over time gives its `interval`. */
export function byGroupOf(
  summary: ReportSummary,
  settings: ReportSettings,
  ofPosts: Evidence,
  interval?: Period,
): ByGroup | undefined {
  const { targets, targetColumn } = settings;
  const isByTarget = (targets ?? targetColumn) !== undefined;
  const columns = [...(isByTarget ? [targetColumn ?? "target"] : []), ...groupColumnsOf(settings)];
  if (columns.length === 0) return undefined;
  const { classes, labelled, sampled } = ofPosts;
  const evidence: Evidence = {
    ...ofPosts,
    // People labelled whole posts, which tells nothing of the model's error toward a target.
    labelled: isByTarget ? undefined : labelled,
    sampled: sampled.flatMap((post) => post.groups.map((answer) => inGroup(post, answer))),
    ownTerms: (name) => ownTermsOf(name, targets),
  };
  const stored = summary.groups.toSorted(
    (a, b) => postsIn(b.tally, classes.length) - postsIn(a.tally, classes.length) || (a.name < b.name ? -1 : 1),
  );
  const placeOf = groupPlacer(summary);
  const tallies = new Map(stored.map(({ name, tally }) => [name, tally]));
  const measured = breakdownOf(tallies, placeOf, evidence, summary.otherGroups);
  const follow = interval && followerOf(placeOf, interval, evidence);
  const groups = explained(measured, placeOf, evidence, LARGE_GROUPS).map((group, at): Group => {
    const { name, hours } = stored[at];
    return follow && hours && (group.why || at < LARGE_GROUPS) ? { ...group, periods: follow(name, hours) } : group;
  });
  const { otherGroups } = summary;
  const other = otherGroups.length > 0 ? measureBy(placeOf, evidence)("Other groups", otherGroups, OTHER) : undefined;
  const unmentioned = targets && !other ? unmentionedOf(targets, [...tallies.keys()]) : undefined;
  return { column: columns.join(CROSS), isByTarget, unmentioned, groups, other };
}

/** Makes the function that measures a group in each period. */
function followerOf(groupOf: Placer, interval: Period, evidence: Evidence) {
  const periodOf = periodNamer(interval);
  const cellOf = (group: string | undefined, period: string): string => `${period} ${group}`;
  const measure = measureBy(
    (post) => (post.hour === undefined ? undefined : cellOf(groupOf(post), periodOf(post.hour))),
    evidence,
  );
  return (group: string, hours: StoredHours): Population[] =>
    Array.from(intoPeriods(talliesOf(hours), periodOf), ([name, tally]) => measure(name, tally, cellOf(group, name)));
}
