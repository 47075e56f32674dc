import { expect, it } from "vitest";
import { textKeyOf } from "../../../shared/records/read/text-key.ts";
import { zOfDifference } from "../../../shared/report/chance.ts";
import { SeenTexts } from "../../../shared/report/repeats.ts";
import { distinctTextsOf, TextSample } from "../../../shared/report/text-sample.ts";

function keyOf(text) {
  const textBytes = Buffer.from(text);
  return textKeyOf({ textBytes, textStart: 0, textEnd: textBytes.length });
}
const keys = Float64Array.from({ length: 100_000 }, (_, at) => keyOf(`post number ${at}`));

it("gives a text the key that it has always had, whatever its blanks, case, links and retweet prefix", () => {
  const copies = [
    "goodnight",
    "Good\tNight ",
    "RT @a: good https://t.co/x night",
    "good nighthttp://t.co/abcdefghijklmnop",
  ];
  expect(new Set(copies.map(keyOf))).toEqual(new Set([7709901639937466]));
  expect(["good night http:/", "good night É", "good night é"].map(keyOf)).toEqual([
    8650833075032441, 7821551685257519, 6672724929819987,
  ]);
});

it("takes no new text for a repeat, and misses no repeat", () => {
  const seen = new SeenTexts();
  expect([new Set(seen.markRepeats(keys)), new Set(seen.markRepeats(keys))]).toEqual([new Set([0]), new Set([1])]);
});

it("keeps the same bounded sample however the texts are split, and estimates their number", () => {
  const sampleOf = (some) => {
    const sample = new TextSample(2000);
    for (const key of some) sample.add({ key });
    return sample.stored;
  };
  const merged = new TextSample(2000);
  for (const part of [keys.slice(30_000), keys.slice(0, 60_000)]) merged.merge(sampleOf(part));
  expect(merged.stored).toEqual(sampleOf(keys));
  expect(merged.stored.posts).toHaveLength(2000);
  // Three standard errors of 1 / √2000.
  expect(Math.abs(distinctTextsOf(merged.stored) / keys.length - 1)).toBeLessThan(0.067);
});

it("gives a difference the signed root of G²", () => {
  // For 30 of 40 against 10 of 40, G² = 2 × (60 ln 1.5 + 20 ln 0.5) = 20.93.
  expect([zOfDifference(30, 40, 10, 40), zOfDifference(10, 40, 30, 40)]).toEqual([
    expect.closeTo(4.575, 3),
    expect.closeTo(-4.575, 3),
  ]);
});
