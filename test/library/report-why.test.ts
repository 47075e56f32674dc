import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { fileWith } from "../support/files.ts";
import { csvWith, reportOn } from "./report-on.ts";

const [GOOD, BAD] = ["what a wonderful, lovely trip", "what an awful, horrible trip"];
let serial = 0;
/** Each has a text of its own. */
const posts = (count, text, cells = {}) =>
  Array.from({ length: count }, () => ({ text: `${text} ${serial++}`, ...cells }));
const mixed = (count, bad, cells) => [...posts(bad, BAD, cells), ...posts(count - bad, GOOD, cells)];
const dayAt = (days) => new Date(Date.UTC(2024, 0, 1) + days * 864e5).toISOString();
const on = (rows, options) => reportOn(csvWith(rows), options);

describe("groups", () => {
  it("opens with the worst of 200, whole, with what it complains of", async () => {
    const name = (at) => `Customer Support Centre number ${at}`;
    const rows = Array.from({ length: 200 }, (_, at) =>
      at === 119 ? posts(31, `${BAD} refund`, { g: name(at) }) : mixed(at < 119 ? 32 : 30, 10, { g: name(at) }),
    );
    const { findings, texts } = await on(rows.flat(), { by: "g" });
    expect(findings.by.groups[119]).toMatchObject({
      againstRest: { label: "negative", share: 1, beyondChance: true },
      why: [{ label: "negative", texts: 31 }, { terms: [] }],
    });
    const [{ terms, examples }] = findings.by.groups[119].why;
    expect(terms[0]).toEqual({ term: "refund", negated: false, posts: 31, otherPosts: 0 });
    expect(examples[0].text).toContain("refund");
    expect(texts("li")[0]).toMatch(
      /^The most negative group is “Customer Support Centre number 119”.*more than chance/,
    );
    expect(texts(".ranges tbody bdi")[0]).toBe(name(119));
  });

  it("takes an unlucky small group for chance, and names the worst that is not", async () => {
    // 18 of 30 against 40% has z = 2.2, which one group in twenty would reach.
    const rows = [
      ...mixed(30, 18, { g: "small" }),
      ...mixed(600, 330, { g: "large" }),
      ...Array.from({ length: 10 }, (_, at) => mixed(100, 31, { g: `g${at}` })).flat(),
    ];
    expect((await on(rows, { by: "g" })).findings.headlines).toEqual([
      expect.stringMatching(/group is "small".* 60\.0%.* 40\.0%.* may be chance/),
      expect.stringMatching(/group beyond chance is "large".* is more than chance/),
    ]);
  });

  it("crosses two columns, in JSON too", async () => {
    const lines = ["x", "X", ""].map((b) => JSON.stringify({ text: GOOD, a: "Leeds", user: { b } }));
    const { by } = (await reportOn(fileWith("a.jsonl", lines.join("\n")), { by: ["a", "user.b"] })).findings;
    expect(by.column).toBe("a × user.b");
    expect(by.groups.map(({ name, posts }) => [name, posts])).toEqual([
      ["Leeds × x", 2],
      ["Leeds × (blank)", 1],
    ]);
  });

  it("charts a group that is all foreign, with the reason, among many larger ones", async () => {
    const larger = Array.from({ length: 25 }, (_, at) => posts(4, GOOD, { g: `g${at}` })).flat();
    const { texts } = await on([...larger, ...posts(3, "정말 최악이에요 다시는 안 탈래요", { g: "Tokyo" })], {
      by: "g",
    });
    expect(texts(".ranges tbody tr").at(-1)).toMatch(/Tokyo.*3 posts in a language that the model does not read/);
  });
});

describe("periods", () => {
  it("tells when a bad day is only a change in who posts", async () => {
    const day = (at, late) => [
      ...mixed(100, 20, { g: "early", t: dayAt(at) }),
      ...mixed(late, 0.8 * late, { g: "late", t: dayAt(at) }),
    ];
    const { findings, rows, texts } = await on([...day(0, 0), ...day(1, 0), ...day(2, 200), ...day(3, 50)], {
      by: "g",
      time: "t",
    });
    // 180 of 300 against 100 of 350.
    expect(findings.headlines[2]).toMatch(
      /2024-01-03: "late" has 66\.7% .* 0\.0% before.* 0\.0 points instead of 31\.4/,
    );
    expect(rows).toContainEqual(
      expect.objectContaining({ section: "group by period", name: "late", period: "2024-01-04", counted: "40" }),
    );
    expect(texts(".multiples figcaption")).toEqual(["late · negative", "early · negative"]);
  });

  it.each([
    [600, 3, "day"],
    [6000, 3, "hour"],
    [20, 3, "day"],
    [300, 60, "week"],
  ])("divides %i posts over %i days by the %s", async (count, days, interval) => {
    const rows = Array.from({ length: count }, (_, at) => ({ text: GOOD, t: dayAt((at * days) / count) }));
    expect((await on(rows, { time: "t" })).findings.time.interval).toBe(interval);
  });

  it("keeps a row of 1970 in the numbers, but out of the charts and the choice of interval", async () => {
    const rows = Array.from({ length: 14 }, (_, at) => posts(40, GOOD, { t: dayAt(at + 0.5) })).flat();
    const { findings, texts } = await on([...rows, { text: BAD, t: "1970-01-01" }], { time: "t" });
    expect(findings.time).toMatchObject({ interval: "day", strays: ["1970-01-01"], periods: { length: 15 } });
    expect(texts("svg text").join()).not.toMatch(/19\d\d/);
    expect(texts(".warning")[0]).toMatch(/leave out 1 post.*1970-01-01/);
  });

  it.each(["day", undefined])("names the worst day of two years, by the interval %s", async (interval) => {
    const rows = [0, 200, 400, 600, 729].flatMap((at) => mixed(30, at === 600 ? 30 : 5, { t: dayAt(at) }));
    const { texts } = await on(rows, { time: "t", interval });
    expect(texts("li").at(-1)).toMatch(/^The most negative day is 2025-08-23/);
    expect(texts(".why h3")).toContain("2025-08-23");
  });
});

describe("repeats and retweets", () => {
  const rows = [
    { text: "RT @bob: Awful awful spam #viral" },
    { text: "awful awful spam #viral http://t.co/a" },
    { text: "AWFUL  awful spam #viral https://t.co/b" },
    { text: "RT @ann: horrible horrible rumour" },
    { text: "RT @cat: horrible horrible rumour" },
    ...posts(3, GOOD),
    { text: "" },
    { text: "" },
  ].map((row) => ({ ...row, n: 1 }));

  it("are counted, and are in the shares but in no term or example", async () => {
    const { overall, copies, drivers, examples } = (await on(rows)).findings;
    expect([overall.posts, copies]).toEqual([8, { retweets: 3, repeats: 1, textsRead: 4, isSampled: false }]);
    expect(drivers.negative).toEqual({ words: [], hashtags: [] });
    expect(examples.negative).toMatchObject([{ text: rows[1].text }]);
  });

  it("include those with a comment, but not a post that only ends a word in RT", async () => {
    const passedOn = ["no RT @bob: awful spam", "“@bob: awful spam” why", 'why "@bob: awful spam"'];
    const own = ["awful START @bob", '"@bob" is awful'];
    const { copies, examples } = (await on([...passedOn, ...own].map((text) => ({ text, n: 1 })))).findings;
    expect([copies.retweets, examples.negative.map(({ text }) => text).sort()]).toEqual([3, own.sort()]);
  });

  it("count once with distinct, across files too", async () => {
    const { overall, copies } = (await reportOn([csvWith(rows), csvWith(rows)], { distinct: true })).findings;
    expect([overall.posts, overall.unknown, copies.leftOut]).toEqual([5, 4, 11]);
  });
});

it("lists no term that is mostly of the other side, and no auxiliary", async () => {
  const rows = [...posts(3, `${GOOD} it was #tag`), ...posts(7, `${BAD} #tag`), ...posts(7, GOOD), ...posts(200, BAD)];
  const { words, hashtags } = (await on(rows)).findings.drivers.positive;
  expect([words.map(({ term }) => term), hashtags]).toEqual([["lovely", "wonderful"], []]);
});

it("shows an example's entities as their characters, and as text", async () => {
  const { texts } = await on([{ text: "awful &amp; horrible &lt;3", n: 1 }]);
  expect(texts("blockquote")).toEqual(["awful & horrible <3"]);
});

it("shows no folder of its input on the page", async () => {
  const input = csvWith([["text", "t"], [GOOD, "soon"], ["a", "b", "c"], ...Array(20).fill([GOOD, "2024-01-01"])]);
  const { html } = await reportOn(input, { time: "t" });
  expect(html).toMatch(/posts\.csv, line 2[\s\S]*posts\.csv, line 3/);
  expect(html).not.toContain(dirname(input));
});
