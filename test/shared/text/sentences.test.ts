import fc from "fast-check";
import { expect, it } from "vitest";
import { sentencesIn } from "../../../shared/text/sentences.ts";

const split = (text) => sentencesIn(text).map(({ start, end }) => text.slice(start, end));

// A bar stands where a sentence ends.
it.each([
  "Great room.| Awful food!| Why?| No idea",
  "loved it.| hated the price.| never again",
  "Mr. Smith and Dr. J. K. Lee were kind.| The U.S. desk was not.",
  "It got 3.5 stars, e.g. from me.| It cost $4.99.| Fine",
  "We left at 5 p.m. and came back at 9 p.m.| Nobody cared",
  "It is no. 1 here.| I said no.| so did I.| we left",
  "See example.com/a.b?c=D!E for more.| Good. https://t.co/Ab.Cd| Bad",
  "I waited... and waited…| Then it came",
  "first line|\nsecond line|\r\n\r\n- third",
  "So good! 😍😍 :)| So bad. 😡\n😡",
  "😀\nI ❤️ York.|\n✅ Cheap",
  'He said "never again."| "Why?"| (Who knows.)| “Fine.”| Yes',
  "What?!?!| No!!!|really",
  "Loved it.|Hated node.js though",
  "1. Fast|\n2. Cheap",
  "很好。|「很差！」|为什么？|好",
  "It was 5's.| café 𝒳yz.| ok",
  "!!!",
])("splits %j", (marked) => {
  expect(split(marked.replaceAll("|", ""))).toEqual(marked.split("|").map((sentence) => sentence.trim()));
});

it("finds no sentence in blanks", () => expect(split(" \n ")).toEqual([]));

it("puts every letter in one sentence, in order", () => {
  const part = fc.constantFrom(
    "a",
    "Bc",
    ".",
    "!",
    " ",
    "\n",
    "😀",
    "\ud83d",
    "é",
    "。",
    '"',
    "&amp;",
    "x.com/y",
    ":)",
  );
  const letters = (text) => text.replace(/\P{L}/gu, "");
  const holds = (parts) => letters(split(parts.join("")).join("")) === letters(parts.join(""));
  fc.assert(fc.property(fc.array(part, { maxLength: 30 }), holds), { seed: 1, numRuns: 500 });
});

it.each([
  ["Go. ", 200_000],
  [". ", 1],
  ["Mr. ", 1],
  ["😀\n", 1],
])("splits a long run of %j", (unit, count) => expect(sentencesIn(unit.repeat(200_000))).toHaveLength(count));
