import { expect, test } from "vitest";
import { drawFigure } from "../../../shared/lexicon-study/plots.ts";

test("markup in a name stays text", () => {
  const series = [
    {
      name: "<b>a & b</b>\x07",
      points: [
        [1, 2],
        [2, 3],
      ],
    },
  ];
  const svg = drawFigure({ title: "<i>", mark: "lines", x: "<x>", y: "<y>", series });
  expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(svg).toContain("&lt;b&gt;a &amp; b&lt;/b&gt; ");
  expect(svg).not.toMatch(/<[bixy]>/);
});
