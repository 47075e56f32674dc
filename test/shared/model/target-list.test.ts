import { expect, it } from "vitest";
import { excerptAround } from "../../../shared/model/targets/excerpt.ts";
import { TargetList } from "../../../shared/model/targets/target-list.ts";

const found = (targets, text) =>
  TargetList.of(targets)
    .mentionsIn(text)
    .map(({ from, to }) => text.slice(from, to));

it.each([
  [
    "Delta",
    "DELTA, delta's 😀 @Delta’s #delta $DELTA 'Delta' anti-Delta",
    "DELTA|delta|@Delta|#delta|$DELTA|Delta|Delta",
  ],
  ["Delta", "deltas @DeltaAssist delta_x delta2 delta.com/x https://t.co/delta me@delta.com", ""],
  ["Don", "I don't know O'Don, but Don'll do", "Don"],
  ["Nestlé", "NESTLE\u0301 nestle #Nestlé", "NESTLE\u0301|nestle|#Nestlé"],
  ["Air France", "air  france #AirFrance @air_france airfrance air, france", "air  france|#AirFrance|@air_france"],
  ["AT&T", "AT&amp;T at & t @ATT at", "AT&amp;T|at & t|@ATT"],
  ["McDonald's", "McDonald’s #McDonalds McDonald", "McDonald’s|#McDonalds"],
  ["@united", "united #united @ united @United", "@United"],
  ["# MCM", "so # MCM #mcm mcm", "# MCM|#mcm"],
  ["C++", "C++ #C C", "C++"],
  ["Booking.com", "booking.com's booking booking.com/x", "booking.com"],
  ["Cafe", "cafe\u0301 cafeé ｃａｆｅ caf&#233; cafe`s cafe`x", "cafe\u0301|ｃａｆｅ|cafe"],
  ["Orange", "d'Orange L’ORANGE qu'orange dell'Orange O'range x'Orange", "Orange|ORANGE|orange|Orange"],
  ["L'Oréal", "de l’Oreal #LOreal #L'Oréal Oréal", "l’Oreal|#LOreal|#L'Oréal"],
  ["小米", "我喜欢小米手机", "小米"],
])("finds %j in %j", (name, text, expected) => expect(found([name], text).join("|")).toBe(expected));

it("lets the longest spelling win, and names its target", () => {
  const list = new TargetList(["Delta", "Delta Dental", { name: "United", spellings: ["UAL", "United Air Lines"] }]);
  expect(list.mentionsIn("delta dental, Delta, $UAL, united air lines, united air")).toEqual([
    { name: "Delta Dental", from: 0, to: 12 },
    { name: "Delta", from: 14, to: 19 },
    { name: "United", from: 21, to: 25 },
    { name: "United", from: 27, to: 43 },
    { name: "United", from: 45, to: 51 },
  ]);
});

it("takes a name that comes twice for one target", () => {
  const list = new TargetList(["Delta", { name: " DELTA", spellings: ["DL"] }]);
  expect([list.names, list.nameOf("#dl"), list.nameOf("DL 5")]).toEqual([["Delta"], "Delta", undefined]);
});

it("prepares a list once, and again if it has changed", () => {
  const targets = ["a"];
  expect(TargetList.of(targets)).toBe(TargetList.of(targets));
  targets[0] = "b";
  expect(found(targets, "a b")).toEqual(["b"]);
});

it.each([
  ["Delta", /as a list/],
  [[" "], /is empty/],
  [[null], /must be a name/],
  [[{ name: "a", spellings: "b" }], /must be a name/],
  [["x".repeat(501)], /limit of 500/],
  [["x ".repeat(101)], /100 words/],
  [["UAL", { name: "United", spellings: ["ual"] }], /"ual" stands for both "UAL" and "United"/],
])("refuses %j", (targets, message) => expect(() => TargetList.of(targets)).toThrow(message));

it.each(["a", "a'", "é\u0301", "\u0301", "&", "#"])("reads a long run of %j", (unit) => {
  expect(found(["b"], `${unit.repeat(240_000)} b`)).toEqual(["b"]);
});

it("cuts a long text down to what lies near a target's mentions", () => {
  const filler = " word".repeat(1000);
  const text = `Ann met Bob${filler} Cy${filler} Bob and Ann, Ann${filler}`;
  const near = excerptAround(text, new TargetList(["Ann", "Bob", "Cy"]).mentionsIn(text), [0, 4, 5]);
  const written = (spans) => spans.map(({ from, to }) => near.text.slice(from, to));
  expect([written(near.mentions), written(near.others)]).toEqual([
    ["Ann", "Ann", "Ann"],
    ["Bob", "Bob"],
  ]);
  expect(near.text).toMatch(/^Ann met Bob( word){50,60}\n( word){50,60} Bob and Ann, Ann( word){50,60}$/);
});
