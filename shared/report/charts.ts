import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import type { Label } from "../labels.ts";
import { wilson } from "../metrics/intervals.ts";
import type { Findings, Population } from "./findings.ts";
import { html, Markup } from "./markup.ts";
import { startOfPeriod } from "./periods.ts";
import type { Period } from "./settings.ts";

/** Blue and orange, which colour-blind readers can tell apart. */
export const COLOURS: Record<Label, string> = { positive: "#1d6fb8", negative: "#c8500a", neutral: "#6f7680" };

const WIDTHS = { wide: 880, narrow: 340 };

/** Drawn at two widths, of which the style sheet shows one: scaled to a phone, a wide chart's text is too small. */
function chart(description: string, optionsAt: (width: number) => Plot.PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html></html>");
  const color = { domain: Object.keys(COLOURS), range: Object.values(COLOURS) };
  const drawings = Object.entries(WIDTHS).map(([className, width]) => {
    const svg = Plot.plot({ document, className, width, color, ...optionsAt(width) });
    // The page has its own.
    svg.querySelector("style")?.remove();
    return new Markup(svg.outerHTML);
  });
  return html`<figure role="img" aria-label="${description}">${drawings}</figure>`;
}

/** A row for each label of each population. Its interval for sampling alone shows which differences may be chance. */
const pointsOf = (populations: readonly Population[], classes: readonly Label[]) =>
  populations.flatMap(({ name, posts, shares, tooSmall }, index) =>
    classes.map((label) => {
      const { low: samplingLow, high: samplingHigh } = wilson(shares[label]?.counted ?? 0, posts);
      return { index, name, label, tooSmall, samplingLow, samplingHigh, ...shares[label] };
    }),
  );

const faintIfSmall = ({ tooSmall }: { tooSmall: boolean }): number => (tooSmall ? 0.35 : 1);
const asPercent = (share: number): string => `${Math.round(100 * share)}%`;

export function groupChart(groups: readonly Population[], { classes }: Findings): Markup {
  const points = pointsOf(groups, classes);
  const rule = { fy: "index", y: "label", stroke: "label", strokeWidth: 3, opacity: faintIfSmall };
  const nameAt = (index: number): string => groups[index].name.replace(/\s+/g, " ") || "(blank)";
  return chart("Each group's shares, with their intervals", (width) => {
    const marginLeft = Math.min(0.3 * width, 170);
    return {
      height: 30 + 34 * groups.length,
      marginLeft,
      marginTop: 0,
      x: { label: null, zero: true, grid: true, ticks: width / 90, tickFormat: asPercent },
      y: { axis: null, domain: classes, padding: 1 },
      fy: { label: null, padding: 0.25 },
      opacity: { type: "identity" },
      marks: [
        Plot.axisFy({ anchor: "left", tickFormat: nameAt, lineWidth: marginLeft / 14, textOverflow: "ellipsis" }),
        Plot.frame({ fill: "currentColor", fillOpacity: 0.04 }),
        Plot.ruleY(points, { ...rule, x1: "low", x2: "high", strokeOpacity: 0.25 }),
        Plot.ruleY(points, { ...rule, x1: "samplingLow", x2: "samplingHigh" }),
        Plot.dot(points, { fy: "index", y: "label", x: "share", fill: "label", r: 3.5, opacity: faintIfSmall }),
      ],
    };
  });
}

export function timeChart(periods: readonly Population[], interval: Period, { classes }: Findings): Markup {
  const dated = pointsOf(periods, classes).map((point) => ({ ...point, date: startOfPeriod(point.name, interval) }));
  // Lines break at a period that is too small to judge, or has no posts at all.
  const judged = dated.flatMap((point) => {
    const next = periods[point.index + 1];
    const isBeforeGap = next && startOfPeriod(next.name, interval) > startOfPeriod(point.name, interval, 1);
    const gap = { date: point.date, label: point.label };
    return point.tooSmall ? [gap] : isBeforeGap ? [point, gap] : [point];
  });
  // A panel for each label, since their intervals would hide each other.
  const band = { x: "date", fy: "label", fill: "label" };
  return chart("The shares over time, with their intervals", (width) => ({
    height: 60 + 100 * classes.length,
    marginBottom: 40,
    x: { type: "utc", label: null, ticks: Math.min(periods.length, width / 100), inset: 8 },
    y: { label: null, zero: true, grid: true, ticks: 3, tickFormat: asPercent },
    fy: { axis: null, domain: classes, padding: 0.15 },
    opacity: { type: "identity" },
    marks: [
      Plot.frame({ fill: "currentColor", fillOpacity: 0.04 }),
      Plot.areaY(judged, { ...band, y1: "low", y2: "high", fillOpacity: 0.14 }),
      Plot.areaY(judged, { ...band, y1: "samplingLow", y2: "samplingHigh", fillOpacity: 0.35 }),
      Plot.lineY(judged, { x: "date", y: "share", fy: "label", stroke: "label", strokeWidth: 1.5 }),
      Plot.dot(dated, { ...band, y: "share", r: 2.5, opacity: faintIfSmall }),
    ],
  }));
}
