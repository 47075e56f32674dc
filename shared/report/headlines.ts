import { areSentiments, type Label } from "../labels.ts";
import type { ByGroup, Group } from "./by-group.ts";
import type { ByTime } from "./by-time.ts";
import { isBeyondChance, zOfDifference } from "./chance.ts";
import { shareIn } from "./class-shares.ts";
import { type Compared, isSurelyWorse, ranksByNegative, worstFirst } from "./contrasts.ts";
import { nameOrBlank } from "./memberships.ts";
import { percent, range } from "./numbers.ts";
import type { Population } from "./populations.ts";
import { spelled } from "./terms.ts";

const TARGET = "target";

/** Whole, unlike `quote`, since names may differ only at their ends. */
const named = (name: string): string => JSON.stringify(nameOrBlank(name));

/** The most negative group and period, whether that is chance, and what may lie behind it. */
export function headlinesOf(classes: readonly Label[], by?: ByGroup, time?: ByTime): string[] {
  const most = ranksByNegative(classes) ? "most negative" : "most unusual";
  const about = (kind: string, populations: readonly Population[] = [], spell = (name: string) => name): string[] => {
    const ranked = worstFirst(populations, classes);
    const [worst] = ranked;
    if (!worst) return [];
    // Among many, the worst is often a small one that was unlucky.
    const sure = ranked.find(isSurelyWorse) ?? worst;
    return [...new Set([worst, sure])].map(
      (each) =>
        `The ${most} ${kind}${each === worst ? "" : " beyond chance"} is ${spell(each.name)}. ${describe(each, classes, kind)}`,
    );
  };
  const period = worstFirst(time?.periods ?? [], classes).find(isSurelyWorse);
  const mix = period && by && !by.isByTarget && time && describeMix(period, time.periods, by.groups);
  return [
    ...about(by?.isByTarget ? TARGET : "group", by?.groups, named),
    ...(time ? about(time.interval, time.periods) : []),
    ...(mix ? [mix] : []),
    ...about("day", time?.worstDay && [time.worstDay]),
  ];
}

function describe({ againstRest, shares, labelled, why }: Compared, classes: readonly Label[], kind: string): string {
  const { label, share, restShare, beyondChance } = againstRest;
  const terms = why?.[0].terms.slice(0, 3).map((term) => named(spelled(term))) ?? [];
  const [toward, among] = kind === TARGET ? [" toward it", "for"] : ["", "in"];
  return [
    `The model calls ${percent(share)} of its posts ${areSentiments(classes) ? label : named(label)}${toward},`,
    `against ${percent(restShare)} ${among} the other ${kind}s, which ${beyondChance ? "is more than" : "may be"} chance.`,
    ...(labelled === undefined
      ? []
      : [`Corrected by the labels, its share is ${percent(shares[label].share)} (${range(shares[label])}).`]),
    ...(beyondChance && terms.length > 0 ? [`Those posts stand out for ${terms.join(", ")}.`] : []),
  ].join(" ");
}

interface Cell {
  readonly posts: number;
  readonly counted: number;
}

const NO_POSTS: Cell = { posts: 0, counted: 0 };
const plus = (a: Cell, b: Cell, sign = 1): Cell => ({
  posts: a.posts + sign * b.posts,
  counted: a.counted + sign * b.counted,
});

/** A period may look bad only because a much-criticised group posts more in it. Undefined if that explains none of its gap. */
function describeMix(period: Compared, periods: readonly Population[], groups: readonly Group[]): string | undefined {
  const { label, share, restShare } = period.againstRest;
  const cellOf = (some: readonly Population[], isIn: (name: string) => boolean): Cell =>
    some
      .filter(({ name }) => isIn(name))
      .map((each) => ({ posts: each.posts, counted: shareIn(each, label)?.counted ?? 0 }))
      .reduce((a, b) => plus(a, b), NO_POSTS);
  const cellsOf = (some: readonly Population[]): Record<"during" | "before" | "outside", Cell> => ({
    during: cellOf(some, (name) => name === period.name),
    before: cellOf(some, (name) => name < period.name),
    outside: cellOf(some, (name) => name !== period.name),
  });
  const all = cellsOf(periods);
  const followed = groups.flatMap(({ name, periods }) => (periods ? [{ name, ...cellsOf(periods) }] : []));
  if (followed.length < 2) return undefined;
  const remainder = (side: "during" | "outside"): Cell =>
    followed.reduce((rest, group) => plus(rest, group[side], -1), all[side]);
  // Mantel and Haenszel's difference of rates, which compares each group only with itself.
  const strata = [...followed, { during: remainder("during"), outside: remainder("outside") }].filter(
    ({ during, outside }) => during.posts > 0 && outside.posts > 0,
  );
  let [gaps, weights] = [0, 0];
  for (const { during, outside } of strata) {
    const weight = (during.posts * outside.posts) / (during.posts + outside.posts);
    gaps += weight * (during.counted / during.posts - outside.counted / outside.posts);
    weights += weight;
  }
  if (weights > 0 && Math.abs(gaps / weights) >= Math.abs(share - restShare)) return undefined;
  const [baseline, when] =
    all.before.posts > 0 ? (["before", "before"] as const) : (["outside", "afterwards"] as const);
  const [risen] = followed
    .map((group) => ({
      ...group,
      z: zOfDifference(group.during.posts, all.during.posts, group[baseline].posts, all[baseline].posts),
    }))
    .sort((a, b) => b.z - a.z);
  if (risen.z <= 0 || !isBeyondChance(risen.z, followed.length)) return undefined;
  const [now, earlier] = (["during", baseline] as const).map((side) => percent(risen[side].posts / all[side].posts));
  const points = (gap: number): string => (100 * gap).toFixed(1);
  const within =
    weights > 0
      ? ` Without that change, the gap between that period and the rest would be ${points(gaps / weights)} points instead of ${points(share - restShare)}.`
      : "";
  return `The mix of groups changes in ${period.name}: ${named(risen.name)} has ${now} of the posts then, against ${earlier} ${when}.${within}`;
}
