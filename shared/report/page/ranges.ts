import { type Interval, wilson } from "../../metrics/intervals.ts";
import type { Findings } from "../findings.ts";
import type { Population } from "../populations.ts";
import { FEWEST_TO_JUDGE, type Share } from "../shares.ts";
import { type Content, html } from "./markup.ts";
import { note } from "./page-parts.ts";

export const OPACITY = { pale: 0.18, dark: 0.4, tooSmall: 0.4 };

/** Only a range with the allowance for the model's error has a narrower one inside it. */
const hasTwoRanges = ({ allowsForModelError, labels }: Findings): boolean => allowsForModelError && !labels;

/** What a chart draws dark, within the share's own range. */
export const darkRangeOf = (findings: Findings, share: Share, posts: number): Interval =>
  hasTwoRanges(findings) ? wilson(share.counted, posts) : share;

const at = (share: number): string => `${(100 * share).toFixed(1)}%`;
const band = ({ low, high }: Interval, opacity: number): Content =>
  html`<rect x="${at(low)}" width="${at(high - low)}" height="10" opacity="${opacity}"/>`;
const dot = (share: number, opacity = 1): Content =>
  html`<circle cx="${at(share)}" cy="5" r="3.5" opacity="${opacity}"/>`;
const strip = (marks: Content): Content => html`<svg height="10" fill="currentColor" aria-hidden="true">${marks}</svg>`;

const WHOLE = { low: 0, high: 1 };

/** A share and its ranges on a scale from 0 to 100%, as wide as the cell that it is in. */
export function rangeBar(findings: Findings, share: Share, { posts, tooSmall }: Population): Content {
  return strip([
    html`<rect y="4.5" width="100%" height="1" opacity="0.35"/>`,
    band(share, OPACITY.pale),
    band(darkRangeOf(findings, share, posts), OPACITY.dark),
    dot(share.share, tooSmall ? OPACITY.tooSmall : 1),
  ]);
}

export function legend(findings: Findings, shown: readonly Population[]): Content {
  const key = (marks: Content, meaning: string): Content => html`<span class="key">${strip(marks)}${meaning}</span> `;
  const [pale, dark] = [band(WHOLE, OPACITY.pale), band(WHOLE, OPACITY.dark)];
  return note([
    key(dot(0.5), findings.labels ? "Share, corrected by the labels" : "Share by the model's labels"),
    key([pale, dark], findings.labels ? "95% interval for people's share" : "95% interval for sampling alone"),
    hasTwoRanges(findings) && key(pale, "Likely range, with the model's error"),
    shown.some(({ tooSmall }) => tooSmall) && key(dot(0.5, OPACITY.tooSmall), `Fewer than ${FEWEST_TO_JUDGE} posts`),
  ]);
}
