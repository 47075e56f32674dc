import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { annotate, loadModel } from "../../library/index.ts";
import { report, reportPaths } from "../../library/report.ts";
import { fileWith, freshPath, readFolder } from "../support/files.ts";
import { inventPosts } from "../support/posts.ts";
import { reportOn } from "./report-on.ts";

const model = await loadModel();

const times = (count, row) => Array.from({ length: count }, () => row);
const numbered = (count, [text, ...cells]) => Array.from({ length: count }, (_, at) => [`${text} ${at}`, ...cells]);
const RUSSIAN = "Поезд опять опоздал и мне очень грустно";
const KOREAN = "정말 최악이에요 다시는 안 탈래요";
const posts = fileWith(
  "posts.csv",
  Papa.unparse([
    ["text", "City", "when"],
    ...numbered(60, ["what a wonderful day #sunshine", "Leeds", "2024-03-01T23:30:00Z"]),
    ...numbered(40, ["the service is not good, awful awful #delays", "York", "2024-03-09T08:00:00Z"]),
    ...times(3, ["the train leaves on Monday", "Hull", "03/04/2024"]),
    ...times(2, [RUSSIAN, "Hull", "2024-03-01"]),
    [KOREAN, "York", "2024-03-09T08:00:00Z"],
    ["", "Hull", "2024-03-01"],
    ["one", "cell", "too", "many"],
  ]),
);

it("shows whole months by the month, even if there is only one", async () => {
  const { findings } = await reportOn(fileWith("months.csv", "text,when\ngood,2024-03\nbad,March 2024\n"), {
    time: "when",
  });
  expect(findings.time).toMatchObject({ interval: "month", periods: [{ name: "2024-03", posts: 2 }] });
});

it("accounts for every record, in groups and periods", async () => {
  const { findings } = await reportOn(posts, { by: "city", time: "when", timeZone: "Asia/Tokyo", interval: "day" });
  expect(findings).toMatchObject({ overall: { posts: 103, unknown: 4 }, empty: 1, failures: { count: 1 } });
  expect(findings.by.groups).toMatchObject([
    { name: "Leeds", posts: 60, unknown: 0, tooSmall: false, shares: { positive: { counted: 60 } } },
    { name: "York", posts: 40, unknown: 1, tooSmall: false, shares: { negative: { counted: 40 } } },
    { name: "Hull", posts: 3, unknown: 3, tooSmall: true },
  ]);
  expect(findings.time.periods.map(({ name, posts, unknown }) => [name, posts, unknown])).toEqual([
    ["2024-03-01", 0, 3],
    ["2024-03-02", 60, 0],
    ["2024-03-09", 40, 1],
  ]);
  expect(findings.time.undated).toEqual({
    count: 3,
    first: expect.stringMatching(/line 102: "03\/04\/2024".*`dateOrder/),
  });
});

it("names an option in plain words on the page", async () => {
  const { page } = await reportOn(posts, { time: "when" });
  expect(page.body.textContent).toContain("Give the date order setting “dmy” or the date order setting “mdy”.");
});

it("sets unknown posts apart by language, beside the headline", async () => {
  const { findings, page, rows } = await reportOn(posts);
  expect(findings.languages).toEqual([
    { language: "ru", posts: 2 },
    { language: "ko", posts: 1 },
  ]);
  expect(findings.overall.shares.positive.share).toBeCloseTo(60 / 103, 6);
  expect(page.querySelector("h1 + p + .warning").textContent).toMatch(
    /4 of 107\s\(3\.7%\).* 2 in Russian \(ru\), 1 in Korean \(ko\), 1 without text/,
  );
  expect(rows[0]).toMatchObject({ section: "overall", posts: "103", unknown: "4" });
  expect(rows).toContainEqual(expect.objectContaining({ section: "unknown language", name: "ru", counted: "2" }));
});

it("takes no term or example from an unknown post, unless it is told the language", async () => {
  const mixed = fileWith("mixed.txt", [...numbered(40, [`${RUSSIAN} 😍😍😍`]), ...times(40, "awful")].join("\n"));
  const shown = ({ drivers, examples }) => JSON.stringify([drivers, examples]);
  expect(shown((await reportOn(mixed)).findings)).not.toMatch(/поезд|😍/i);
  const { findings } = await reportOn(mixed, { language: "en" });
  expect(findings).toMatchObject({ overall: { posts: 80, unknown: 0 }, languages: [] });
  expect(shown(findings)).toMatch(/поезд/i);
});

it("names the words and hashtags of each side, counting a post once", async () => {
  const { positive, negative } = (await reportOn(posts)).findings.drivers;
  expect(positive.hashtags).toEqual([
    { term: "#sunshine", negated: false, posts: 60, otherPosts: 0, positive: 60, negative: 0 },
  ]);
  const counts = { posts: 40, otherPosts: 0, positive: 0, negative: 40 };
  expect(negative.words).toContainEqual({ term: "awful", negated: false, ...counts });
  expect(negative.words).toContainEqual({ term: "good", negated: true, ...counts });
});

it("shows the same numbers in the page, the JSON and the CSV", async () => {
  const { findings, page, json, rows } = await reportOn(posts, { by: "city" });
  const { share, low } = findings.overall.shares.negative;
  expect(json).toEqual(findings);
  expect(rows[1]).toMatchObject({ section: "overall", label: "negative", share: String(share), low: String(low) });
  expect(page.querySelector(".card:nth-child(2) strong").textContent).toBe(`${(100 * share).toFixed(1)}%`);
});

it("keeps markup in a post, a group, a column, a date and a file name as text", async () => {
  const markup = `"'><img src=x><script>x()<script>`;
  const text = `lovely ${markup} </figure></svg>`;
  const rows = [
    ["text", markup, "when"],
    [text, markup, markup],
    ["awful", "=1+1", "2024-03-01"],
    ["ok", "<img>", ""],
  ];
  const result = await reportOn(fileWith(`${markup}.csv`, Papa.unparse(rows)), { by: markup, time: "when" });
  const texts = (selector) => [...result.page.querySelectorAll(selector)].map((element) => element.textContent);
  expect(texts("script, img, link, a")).toEqual([]);
  expect(texts("blockquote")).toContain(text);
  expect(texts("th bdi")).toContain(markup);
  expect(texts(".ranges th bdi")).toContain("<img>");
  expect(result.rows.map(({ name }) => name)).toContain("'=1+1");
});

it("gives the same findings for raw and annotated posts, on any number of threads", async () => {
  const raw = fileWith(
    "raw.txt",
    inventPosts(150_000)
      .map(({ text }) => text)
      .join("\n"),
  );
  const annotated = freshPath("annotated.jsonl");
  await annotate([raw], annotated, { model, threads: 1 });
  const { findings } = await reportOn(raw, { threads: 1 });
  expect((await reportOn(annotated, { threads: 3 })).findings).toEqual({ ...findings, inputs: [annotated] });
});

it.each([
  ["out.pdf", {}, /End the name .* in \.html/],
  ["out.html", { language: "Klingon" }, /"Klingon"/],
  ["out.html", { by: "town" }, /no column "town".*`by/],
  ["out.html", { by: ["city", "town"] }, /no column "town".*`by/],
  ["out.html", { time: "tweet_id" }, /"tweet_id" is a column of ids.*`time/],
  ["out.html", { interval: "day" }, /Name one with `time/],
  ["out.html", { time: "when", interval: "aeon" }, /"aeon" is not one of hour, day/],
  ["out.html", { time: "when", timeZone: "Nowhere" }, /not a time zone/],
])("names a mistake in its settings (%#)", async (name, options, message) => {
  await expect(report([posts], freshPath(name), { model, ...options })).rejects.toThrow(message);
});

const UNREADABLE = "text,city\none,cell,too many\n";

it("writes nothing when no record can be read", async () => {
  const output = freshPath("out.html");
  await expect(report([fileWith("bad.csv", UNREADABLE)], output, { model })).rejects.toThrow(/bad\.csv.*line 2/);
  expect(readFolder(dirname(output))).toEqual({});
});

it.each([
  ["unreadable records", UNREADABLE, /could not be read/],
  ["no records", "text,city\n", /left as it was.* no posts/],
  ["empty posts", "text,city\n,Hull\n", /left as it was.* 1 without text/],
  ["foreign posts", `text,city\n${KOREAN},Hull\n`, /left as it was.* 1 in Korean.*`language/],
])("keeps an earlier report when the input has only %s", async (_, content, message) => {
  const output = freshPath("out.html");
  await report([posts], output, { model });
  const earlier = readFolder(dirname(output));
  await expect(report([fileWith("a.csv", content)], output, { model })).rejects.toThrow(message);
  expect(readFolder(dirname(output))).toEqual(earlier);
});

it("writes a first report even if it can judge no post", async () => {
  const { page } = await reportOn(fileWith("a.txt", KOREAN));
  expect(page.body.textContent).toMatch(/1 in Korean[\s\S]*no post that the model could read/);
});

it.each(["html", "json", "csv"])("replaces none of its files when the %s file cannot be written", async (format) => {
  const output = freshPath("out.html");
  await report([posts], output, { model });
  const blocked = reportPaths(output)[format];
  rmSync(blocked);
  const earlier = readFolder(dirname(output));
  mkdirSync(blocked);
  await expect(report([fileWith("a.txt", "lovely")], output, { model })).rejects.toThrow(`Cannot write ${blocked}: it`);
  rmSync(blocked, { recursive: true });
  expect(readFolder(dirname(output))).toEqual(earlier);
});
