import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import { shareIn } from "../class-shares.ts";
import type { Findings } from "../findings.ts";
import { startOfPeriod } from "../periods.ts";
import type { Population } from "../populations.ts";
import type { Period } from "../settings.ts";
import { type Content, html, Markup } from "./markup.ts";
import { darkRangeOf, OPACITY } from "./ranges.ts";

/** Scaled to a phone, a wide chart's text is too small. So it is drawn twice, and the style sheet shows one. */
export const FULL_WIDTH = { wide: 880, narrow: 340 };
export const SMALL = { small: 280 };

/** What the charts of one figure have in common. */
export interface Timeline {
  readonly interval: Period;
  /** The periods to draw, in order. */
  readonly names: readonly string[];
  /** By CSS class. */
  readonly widths: Readonly<Record<string, number>>;
  /** A period to point out. */
  readonly marked?: string;
}

const endsOf = ({ names, interval }: Timeline): Date[] => [
  startOfPeriod(names[0], interval),
  startOfPeriod(names[names.length - 1], interval),
];

/** Plot would put a week's tick on its Sunday. */
function ticksOf({ names, interval }: Timeline, count: number): number | Date[] {
  if (interval !== "week") return count;
  const step = Math.ceil((names.length - 1) / count) || 1;
  return names.filter((_, at) => at % step === 0).map((name) => startOfPeriod(name, interval));
}

function chart(description: string, timeline: Timeline, optionsAt: (width: number) => Plot.PlotOptions): Content {
  const { document } = parseHTML("<!doctype html><html></html>");
  const { names, widths } = timeline;
  const drawings = Object.entries(widths).map(([className, width]) => {
    const { x, ...options } = optionsAt(width);
    const inset = Math.min(24, width / names.length / 2);
    const svg = Plot.plot({
      document,
      className,
      width,
      marginLeft: 44,
      marginRight: 10,
      marginTop: 8,
      x: {
        type: "utc",
        label: null,
        domain: endsOf(timeline),
        ticks: ticksOf(timeline, Math.min(names.length - 1, width / 90) || 1),
        inset,
        ...x,
      },
      opacity: { type: "identity" },
      ...options,
    });
    // The page's style sheet serves every chart, and the figure as a whole has the description.
    svg.querySelector("style")?.remove();
    for (const group of svg.querySelectorAll("[aria-label]")) {
      group.setAttribute("class", /axis|grid|text/.test(group.getAttribute("aria-label") as string) ? "ink" : "");
      group.removeAttribute("aria-label");
    }
    return new Markup(svg.outerHTML);
  });
  return html`<div role="img" aria-label="${description}">${drawings}</div>`;
}

function datedOn({ names, interval }: Timeline, periods: readonly Population[]): (Population & { date: Date })[] {
  const drawn = new Set(names);
  return periods.flatMap((each) =>
    drawn.has(each.name) ? [{ ...each, date: startOfPeriod(each.name, interval) }] : [],
  );
}

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });
const asPercent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

/** One class's share of each period. `top` ends the scale, so that charts can be compared. */
export function shareChart(
  findings: Findings,
  periods: readonly Population[],
  label: string,
  timeline: Timeline,
  top: number,
): Content {
  const points = datedOn(timeline, periods).flatMap((period) => {
    const share = shareIn(period, label);
    return share ? [{ ...period, ...share, dark: darkRangeOf(findings, share, period.posts) }] : [];
  });
  // Lines break at a period that is too small to judge, or has no posts at all.
  const runs: (typeof points)[] = [];
  for (const point of points.filter(({ tooSmall }) => !tooSmall)) {
    const last = runs.at(-1)?.at(-1);
    if (last && point.date <= startOfPeriod(last.name, timeline.interval, 1)) runs.at(-1)?.push(point);
    else runs.push([point]);
  }
  const joined = runs.flatMap((run, z) => (run.length > 1 ? run.map((point) => ({ ...point, z })) : []));
  const lone = runs.flatMap((run) => (run.length === 1 ? run : []));
  type Point = (typeof points)[number];
  const bands = [
    { y1: "low", y2: "high", opacity: OPACITY.pale },
    { y1: ({ dark }: Point) => dark.low, y2: ({ dark }: Point) => dark.high, opacity: OPACITY.dark },
  ];
  return chart(`The share of ${label} in each ${timeline.interval}, with its range`, timeline, (width) => ({
    height: 104,
    marginBottom: 6,
    x: { axis: null },
    y: { label: null, domain: [0, top], grid: true, ticks: 3, tickFormat: asPercent },
    marks: [
      Plot.frame({ fill: "currentColor", fillOpacity: 0.04 }),
      marker(timeline),
      bands.map((band) => Plot.areaY(joined, { x: "date", z: "z", ...band })),
      bands.map((band) => Plot.ruleX(lone, { x: "date", strokeWidth: Math.min(8, roomOf(timeline, width)), ...band })),
      Plot.lineY(joined, { x: "date", y: "share", z: "z", strokeWidth: 1.5 }),
      Plot.dot(points, {
        x: "date",
        y: "share",
        fill: "currentColor",
        r: Math.min(2.5, Math.max(1, roomOf(timeline, width) / 2)),
        opacity: ({ tooSmall }: Point) => (tooSmall ? OPACITY.tooSmall : 1),
      }),
    ],
  }));
}

/** The posts of each period, with the axis of time that serves the charts above it. */
export function volumeChart(periods: readonly Population[], timeline: Timeline, top: number): Content {
  const { interval, marked } = timeline;
  const [first, last] = endsOf(timeline).map(Number);
  const date = marked === undefined ? undefined : startOfPeriod(marked, interval);
  const place = (Number(date) - first) / (last - first);
  const textAnchor = place < 0.15 ? "start" : place > 0.85 ? "end" : "middle";
  return chart(`The number of posts in each ${interval}`, timeline, (width) => ({
    height: date ? 110 : 86,
    marginTop: date ? 20 : 8,
    marginBottom: 36,
    y: { label: null, domain: [0, top], grid: true, ticks: Math.min(2, top), tickFormat: COMPACT.format },
    marks: [
      marker(timeline),
      Plot.ruleX(datedOn(timeline, periods), {
        x: "date",
        y: "posts",
        strokeWidth: Math.min(32, Math.max(0.5, 0.7 * roomOf(timeline, width))),
        opacity: 0.5,
      }),
      date && Plot.text([date], { x: Plot.identity, text: () => marked, frameAnchor: "top", dy: -16, textAnchor }),
    ],
  }));
}

const marker = ({ marked, interval }: Timeline): Plot.Markish =>
  marked === undefined ? undefined : Plot.ruleX([startOfPeriod(marked, interval)], { strokeDasharray: "3 3" });

/** How many pixels a period has. */
function roomOf(timeline: Timeline, width: number): number {
  const [first, last] = endsOf(timeline).map(Number);
  const length = Number(startOfPeriod(timeline.names[0], timeline.interval, 1)) - first;
  return (width - 60) / ((last - first) / length + 1);
}
