import type { Agreement, NegationEffect } from "./comparison.ts";
import type { Figure, Series } from "./plots.ts";

// Figures 1 to 3 of Kiritchenko et al.

/** More dots only hide each other, and each costs kilobytes to draw. */
const MOST_DOTS = 5_000;

function dotsOf(side: string, points: Series["points"]): Series {
  const stride = Math.ceil(points.length / MOST_DOTS);
  return {
    name: `${points.length} ${side} words${stride > 1 ? `, one in ${stride} drawn` : ""}`,
    points: points.filter((_, index) => index % stride === 0),
  };
}

export function negationFigure(name: string, effects: Record<string, NegationEffect>): Figure {
  return {
    title: `What negation does to words, in ${name}`,
    mark: "dots",
    x: "Score when affirmed",
    y: "Score when negated",
    series: Object.entries(effects).map(([side, { points }]) => dotsOf(side, points)),
  };
}

export function orderFigure(curves: readonly { name: string; order: readonly Agreement[] }[]): Figure {
  return {
    title: "Pairs of terms that are ordered as people order them",
    mark: "lines",
    x: "Least difference in people's scores, as a share of their scale",
    y: "Agreement (%)",
    series: curves.map(({ name, order }) => ({
      name,
      points: order.map(({ threshold, share }) => [threshold, 100 * share]),
    })),
  };
}

/** The AUC of the lexicons that were built from so many posts. */
export interface SizeResult {
  readonly posts: number;
  readonly base: number;
  readonly positional: number;
}

export function sizeFigure(results: readonly SizeResult[]): Figure {
  return {
    title: "Lexicons by the size of their corpus",
    mark: "lines",
    x: "Posts",
    y: "AUC (%)",
    logarithmicX: true,
    series: [
      {
        name: "AffLex and positional NegLex",
        points: results.map(({ posts, positional }) => [posts, 100 * positional]),
      },
      { name: "Base, disregarding negation", points: results.map(({ posts, base }) => [posts, 100 * base]) },
    ],
  };
}
