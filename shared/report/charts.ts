import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";
import { wilson } from "../metrics/intervals.ts";
import { shareIn } from "./class-shares.ts";
import type { ClassStyle } from "./class-styles.ts";
import type { Population } from "./findings.ts";
import { html, Markup } from "./markup.ts";
import { startOfPeriod } from "./periods.ts";
import type { Period } from "./settings.ts";

const WIDTHS = { wide: 880, narrow: 340 };

/** Drawn at two widths, of which the style sheet shows one: scaled to a phone, a wide chart's text is too small. */
function chart(description: string, optionsAt: (width: number) => Plot.PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html></html>");
  const drawings = Object.entries(WIDTHS).map(([className, width]) => {
    const svg = Plot.plot({ document, className, width, color: { type: "identity" }, ...optionsAt(width) });
    // The page's style sheet serves every chart.
    svg.querySelector("style")?.remove();
    return new Markup(svg.outerHTML);
  });
  return html`<figure role="img" aria-label="${description}">${drawings}</figure>`;
}

/** A point for each class in each population. Its interval for sampling alone shows which differences may be chance. */
const pointsOf = (populations: readonly Population[], styles: readonly ClassStyle[]) =>
  populations.flatMap((population, index) =>
    styles.map(({ label, colour }, k) => {
      const { name, posts, tooSmall } = population;
      const share = shareIn(population, label);
      const { low: samplingLow, high: samplingHigh } = wilson(share?.counted ?? 0, posts);
      return { index, name, k, colour, tooSmall, samplingLow, samplingHigh, ...share };
    }),
  );

const faintIfSmall = ({ tooSmall }: { tooSmall: boolean }): number => (tooSmall ? 0.35 : 1);
const asPercent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

export function groupChart(groups: readonly Population[], styles: readonly ClassStyle[]): Markup {
  const points = pointsOf(groups, styles);
  const rule = { fy: "index", y: "k", stroke: "colour", strokeWidth: 3, opacity: faintIfSmall };
  const nameAt = (index: number): string => groups[index].name.replace(/\s+/g, " ") || "(blank)";
  return chart("Each group's shares, with their intervals", (width) => {
    const marginLeft = Math.min(0.3 * width, 170);
    return {
      height: 30 + Math.max(34, 10 + 8 * styles.length) * groups.length,
      marginLeft,
      marginTop: 0,
      x: { label: null, zero: true, grid: true, ticks: width / 90, tickFormat: asPercent },
      y: { axis: null, domain: [...styles.keys()], padding: 1 },
      fy: { label: null, padding: 0.25 },
      opacity: { type: "identity" },
      marks: [
        Plot.axisFy({ anchor: "left", tickFormat: nameAt, lineWidth: marginLeft / 14, textOverflow: "ellipsis" }),
        Plot.frame({ fill: "currentColor", fillOpacity: 0.04 }),
        Plot.ruleY(points, { ...rule, x1: "low", x2: "high", strokeOpacity: 0.25 }),
        Plot.ruleY(points, { ...rule, x1: "samplingLow", x2: "samplingHigh" }),
        Plot.dot(points, { fy: "index", y: "k", x: "share", fill: "colour", r: 3.5, opacity: faintIfSmall }),
      ],
    };
  });
}

export function timeChart(periods: readonly Population[], interval: Period, styles: readonly ClassStyle[]): Markup {
  const dated = pointsOf(periods, styles).map((point) => ({ ...point, date: startOfPeriod(point.name, interval) }));
  // Lines break at a period that is too small to judge, or has no posts at all.
  const judged = dated.flatMap((point) => {
    const next = periods[point.index + 1];
    const isBeforeGap = next && startOfPeriod(next.name, interval) > startOfPeriod(point.name, interval, 1);
    const gap = { date: point.date, k: point.k, colour: point.colour };
    return point.tooSmall ? [gap] : isBeforeGap ? [point, gap] : [point];
  });
  // A panel for each class, since their intervals would hide each other.
  const band = { x: "date", fy: "k", fill: "colour" };
  const caption = { frameAnchor: "top-left", lineAnchor: "bottom", dy: -3, textOverflow: "ellipsis" } as const;
  return chart("The shares over time, with their intervals", (width) => ({
    height: 60 + 100 * styles.length,
    marginBottom: 40,
    x: { type: "utc", label: null, ticks: Math.min(periods.length, width / 100), inset: 8 },
    y: { label: null, zero: true, grid: true, ticks: 3, tickFormat: asPercent },
    fy: { axis: null, domain: [...styles.keys()], padding: 0.22 },
    opacity: { type: "identity" },
    marks: [
      Plot.frame({ fill: "currentColor", fillOpacity: 0.04 }),
      Plot.areaY(judged, { ...band, y1: "low", y2: "high", fillOpacity: 0.14 }),
      Plot.areaY(judged, { ...band, y1: "samplingLow", y2: "samplingHigh", fillOpacity: 0.35 }),
      Plot.lineY(judged, { x: "date", y: "share", fy: "k", stroke: "colour", strokeWidth: 1.5 }),
      Plot.dot(dated, { ...band, y: "share", r: 2.5, opacity: faintIfSmall }),
      Plot.text(styles, { ...caption, fy: (_, k) => k, text: "title", fill: "colour", lineWidth: width / 16 }),
    ],
  }));
}
