import type { ByTime } from "../by-time.ts";
import { shareIn } from "../class-shares.ts";
import { ranksByNegative, worstFirst } from "../contrasts.ts";
import type { Findings } from "../findings.ts";
import { nameOrBlank } from "../memberships.ts";
import { whole } from "../numbers.ts";
import type { Population } from "../populations.ts";
import { describeStrays } from "../remarks.ts";
import { FULL_WIDTH, SMALL, shareChart, type Timeline, volumeChart } from "./charts.ts";
import { type ClassStyle, capitalised, isCharted } from "./class-styles.ts";
import { type Content, html } from "./markup.ts";
import { inColour, note, warning } from "./page-parts.ts";
import { inPlainWords } from "./plain-words.ts";
import { populationTable } from "./population-table.ts";
import { legend } from "./ranges.ts";

function timelineOf({ interval, periods, strays }: ByTime, widths: Timeline["widths"]): Timeline {
  const far = new Set(strays);
  return { interval, widths, names: periods.map(({ name }) => name).filter((name) => !far.has(name)) };
}

const largest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const mostPosts = (periods: readonly Population[]): number => largest(periods.map(({ posts }) => posts)) || 1;

/** A period that is too small to judge has no band. */
const highestShare = (periods: readonly Population[], label: string): number =>
  largest(periods.map((period) => shareIn(period, label)?.[period.tooSmall ? "share" : "high"] ?? 0)) || 1;

export function timeSection(findings: Findings, styles: readonly ClassStyle[]): Content {
  const { time, classes, inputs } = findings;
  if (!time) return undefined;
  const { column, interval, timeZone, periods, strays, undated } = time;
  const near = periods.filter(({ name }) => !strays.includes(name));
  const marked = worstFirst(near, classes).at(0)?.name;
  const timeline = { ...timelineOf(time, FULL_WIDTH), marked };
  const charted = styles.filter(isCharted);
  const top = largest(charted.map(({ label }) => highestShare(near, label)));
  // A panel for each class, since their ranges would hide each other, and grey print would not tell them apart.
  const panel = (style: ClassStyle): Content =>
    html`<figure${inColour(style)}><figcaption><bdi>${style.title}</bdi></figcaption>${shareChart(findings, periods, style.label, timeline, top)}</figure>`;
  const most = ranksByNegative(classes) ? "negative" : "unusual";
  return html`<h2>By ${interval}</h2>
${note(html`<bdi>${column}</bdi>, in ${timeZone}.${marked && ` The dashed line marks the most ${most} ${interval}.`}`)}
${
  near.some(({ posts }) => posts > 0) && [
    legend(findings, near),
    html`<div class="panels">${charted.map(panel)}<figure><figcaption>Posts</figcaption>${volumeChart(periods, timeline, mostPosts(near))}</figure></div>`,
  ]
}
${strays.length > 0 && warning(describeStrays(time))}
${undated.first && warning(`Posts left out here for want of a date: ${whole(undated.count)}. The first: ${inPlainWords(undated.first, inputs)}`)}
${populationTable(capitalised(interval), periods, findings, styles)}`;
}

/** A small chart for each group that is followed over time, of the class in which it is set against the rest. */
export function groupTimeSection(findings: Findings, styles: readonly ClassStyle[]): Content {
  const { by, time, classes } = findings;
  if (!by || !time) return undefined;
  const timeline = timelineOf(time, SMALL);
  // A lone group has no rest.
  const usual = ranksByNegative(classes) ? "negative" : classes[0];
  const groups = [...new Set([...worstFirst(by.groups, classes), ...by.groups])].flatMap(
    ({ name, againstRest, periods }) =>
      periods?.some(({ tooSmall }) => !tooSmall)
        ? [{ name, periods, style: styles[classes.indexOf(againstRest?.label ?? usual)] }]
        : [],
  );
  if (timeline.names.length < 2) return undefined;
  const heading = html`<h2>By <bdi>${by.column}</bdi> and ${time.interval}</h2>`;
  if (groups.length === 0) return [heading, note(`No group has enough posts in one ${time.interval} to chart.`)];
  const all = groups.flatMap(({ periods }) => periods);
  const top = largest(groups.map(({ periods, style }) => highestShare(periods, style.label)));
  const charts = groups.map(
    ({
      name,
      periods,
      style,
    }) => html`<figure><figcaption><bdi>${nameOrBlank(name)}</bdi> <small>· <bdi>${style.label}</bdi></small></figcaption>
<div${inColour(style)}>${shareChart(findings, periods, style.label, timeline, top)}</div>${volumeChart(periods, timeline, mostPosts(all))}</figure>`,
  );
  return html`${heading}
${note("Each chart has one group's share of a class, and under it the group's posts, on the same scales as the others.")}
${legend(findings, all)}<div class="multiples">${charts}</div>`;
}
