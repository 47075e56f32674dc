// What both the page and the terminal say beside the shares.

import { listed } from "../errors.ts";
import { languageName } from "../languages/codes.ts";
import type { ByTime } from "./by-time.ts";
import type { Findings } from "./findings.ts";
import type { LabelUse } from "./label-use.ts";
import { plural, whole } from "./numbers.ts";

const LISTED_LANGUAGES = 5;

/** As in "in Spanish (es)". The code is what the `language` option takes. */
export const inLanguage = (code: string): string => `in ${languageName(code)} (${code})`;

/** What the unknown posts are, as in "80 in Spanish (es), 3 without text". */
export function describeUnknown({ languages, empty }: Findings): string {
  const others = languages.slice(LISTED_LANGUAGES).reduce((sum, { posts }) => sum + posts, 0);
  const kinds: (readonly [number, string])[] = [
    ...languages.slice(0, LISTED_LANGUAGES).map(({ language, posts }) => [posts, inLanguage(language)] as const),
    [others, "in other languages"],
    [empty, "without text"],
  ];
  return kinds.flatMap(([posts, kind]) => (posts > 0 ? [`${whole(posts)} ${kind}`] : [])).join(", ");
}

export function describeLabels({ used, unlabelled, unused }: LabelUse): string {
  return [
    `The shares are corrected by the labels of ${whole(used)} posts.`,
    unlabelled > 0 && `Rows without a label: ${whole(unlabelled)}.`,
    unused > 0 &&
      `Labels not used: ${whole(unused)}. Their posts are unknown, left out of the report, or labelled twice.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Undefined if there are none. */
export function describeCopies({ copies, overall }: Findings): string | undefined {
  const { retweets, repeats, isSampled, leftOut } = copies;
  if (leftOut !== undefined) return `Each text counts once, which leaves out ${plural(leftOut, "post")}.`;
  // An estimate is good to about one post in a hundred.
  const part = Math.round((100 * repeats) / overall.posts);
  const kinds = [
    retweets > 0 && plural(retweets, "retweet"),
    isSampled
      ? part > 1 && `repeats of earlier texts (about ${part}% of the posts)`
      : repeats > 0 && plural(repeats, "repeat"),
  ].filter(Boolean);
  return kinds.length > 0 ? `The shares include ${kinds.join(" and ")}, but the terms and examples do not.` : undefined;
}

export function describeStrays({ strays, periods }: ByTime): string {
  const names = new Set(strays);
  const posts = periods.reduce((sum, each) => sum + (names.has(each.name) ? each.posts + each.unknown : 0), 0);
  return `The charts leave out ${plural(posts, "post")} dated far from the rest, as in ${strays[0]}.`;
}

/** What a reader must know of groups that are targets. Undefined for any others. */
export function describeTargets({ by, labels }: Findings): string | undefined {
  if (!by?.isByTarget) return undefined;
  return [
    "A target's shares are of the sentiment toward it, in the posts about it. All other shares are of whole posts.",
    labels && "The labels are of whole posts too, so they do not correct a target's shares.",
    by.unmentioned?.length && `No post mentions ${listed(by.unmentioned)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
