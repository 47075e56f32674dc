import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom/worker";

export interface Series {
  readonly name: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

export interface Figure {
  readonly title: string;
  readonly mark: "lines" | "dots" | "bars";
  readonly x: string;
  readonly y: string;
  readonly logarithmicX?: boolean;
  readonly series: readonly Series[];
}

/** Okabe and Ito's, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const LINE_HEIGHT = 18;
const SVG = "http://www.w3.org/2000/svg";

const MARKS: Record<Figure["mark"], (points: Series["points"], colour: string) => Plot.Markish> = {
  lines: (points, stroke) => Plot.line([...points], { stroke, marker: "circle" }),
  dots: (points, fill) => [Plot.dot([...points], { fill, r: 2, fillOpacity: 0.6 }), Plot.ruleX([0]), Plot.ruleY([0])],
  bars: (points, fill) =>
    Plot.rectY([...points], { x1: ([x]) => x - 0.45, x2: ([x]) => x + 0.45, y: ([, y]) => y, fill }),
};

/** XML allows no control characters. */
const inXml = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** A file of SVG that stands alone. Names are drawn as text, whatever they hold. */
export function drawFigure({ title, mark, x, y, logarithmicX, series }: Figure): string {
  const colourOf = (index: number): string => COLOURS[index % COLOURS.length];
  // Plot's own titles and legends are HTML.
  const heading = [
    { text: title, fill: "black", fontWeight: "bold" },
    ...(mark === "bars" ? [] : series).map(({ name }, index) => ({ text: `● ${name}`, fill: colourOf(index) })),
  ];
  const marginTop = LINE_HEIGHT * (heading.length + 1);
  return standaloneSvg(title, {
    width: 640,
    height: 360 + marginTop,
    marginTop,
    marginLeft: 70,
    marginBottom: 45,
    inset: mark === "bars" ? 0 : 6,
    x: { label: x, labelAnchor: "center", labelArrow: false, type: logarithmicX ? "log" : "linear" },
    y: { label: y, labelAnchor: "center", labelArrow: false, grid: true },
    marks: [
      series.map(({ points }, index) => MARKS[mark](points, colourOf(index))),
      heading.map(({ text, ...style }, line) =>
        Plot.text([inXml(text)], {
          frameAnchor: "top-left",
          dy: 2 + LINE_HEIGHT * line - marginTop,
          ...style,
        }),
      ),
    ],
  });
}

export function standaloneSvg(title: string, plot: Plot.PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html></html>");
  const svg = Plot.plot({ ...plot, document });
  // Plot's style sheet is for fitting a page. A title in its place serves screen readers.
  svg
    .querySelector("style")
    ?.replaceWith(Object.assign(document.createElementNS(SVG, "title"), { textContent: inXml(title) }));
  svg.setAttribute("xmlns", SVG);
  svg.setAttribute("style", "background:white;color:black;font-size:12px");
  return `${svg.outerHTML}\n`;
}
