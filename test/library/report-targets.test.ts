import { expect, it } from "vitest";
import { loadModel } from "../../library/index.ts";
import { modelOf } from "../shared/report/class-posts.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshPath } from "../support/files.ts";
import { csvWith, reportOn } from "./report-on.ts";

const model = await loadModel();
const targets = ["Acme", { name: "Zenith Air", spellings: ["ZAL"] }, "Nobody"];
const TEXTS = [
  "Acme was wonderful, but ZAL was a nightmare",
  "I hate Zenith Air, they lost my luggage",
  "I love Acme",
  "What a lovely morning",
];
const posts = Array.from({ length: 200 }, (_, at) => ({
  text: `${TEXTS[at % 4]} ${at}`,
  city: at % 8 < 4 ? "Leeds" : "York",
  day: `2024-03-0${at < 100 ? 1 : 2}`,
  brand: ["ZAL", "Zenith Air", "Acme", ""][at % 4],
}));
const input = csvWith(posts);
const sizesOf = ({ groups }) => groups.map(({ name, posts }) => [name, posts]);

it("makes each target a group, with the answers toward it and not those of the whole posts", async () => {
  const { findings, texts } = await reportOn(input, { targets, time: "day" });
  const { overall, by, headlines } = findings;
  expect([overall.posts, by.column, by.unmentioned]).toEqual([200, "target", ["Nobody"]]);
  const answers = posts.flatMap(({ text }) => model.score(text, { targets }).targets);
  const counted = (target, answer) => answers.filter(({ name, label }) => name === target && label === answer).length;
  expect(by.groups).toMatchObject([
    { name: "Acme", posts: 100, shares: { positive: { counted: counted("Acme", "positive") } } },
    { name: "Zenith Air", posts: 100, shares: { negative: { counted: counted("Zenith Air", "negative") } } },
  ]);
  // The first text has one label as a whole, so it can be in both of these only by its targets.
  expect(counted("Acme", "positive") + counted("Zenith Air", "negative")).toBeGreaterThan(150);
  expect(by.groups[0].periods.map(({ posts }) => posts)).toEqual([50, 50]);
  expect(headlines[0]).toMatch(/most negative target is "Zenith Air".* negative toward it/);
  expect(texts(".note").join()).toContain('No post mentions "Nobody".');
});

it("does not explain a target by its own spellings", async () => {
  const { groups } = (await reportOn(input, { targets })).findings.by;
  const terms = groups[1].why[0].terms.map(({ term }) => term);
  expect(terms).toContain("luggage");
  expect(terms.filter((term) => ["zenith", "air", "zal"].includes(term))).toEqual([]);
});

it("crosses targets with a column", async () => {
  const { by } = (await reportOn(input, { targets, by: "city" })).findings;
  expect([by.column, by.unmentioned]).toEqual(["target × city", ["Nobody"]]);
  expect(sizesOf(by)).toEqual(
    ["Acme × Leeds", "Acme × York", "Zenith Air × Leeds", "Zenith Air × York"].map((name) => [name, 50]),
  );
});

it("takes each row's own target from a column", async () => {
  const { by } = (await reportOn(input, { targetColumn: "brand" })).findings;
  expect([by.column, sizesOf(by)]).toEqual(["brand", ["Acme", "ZAL", "Zenith Air"].map((name) => [name, 50])]);
});

it("follows a lone target over time", async () => {
  const { texts } = await reportOn(input, { targets: ["Acme"], time: "day" });
  expect(texts(".multiples figcaption")).toEqual(["Acme · negative"]);
});

it("corrects whole posts with their labels, but not the sentiment toward a target", async () => {
  const rows = posts.flatMap((_, at) => (at % 5 === 0 ? [{ id: at + 1, label: "neutral" }] : []));
  const plain = await reportOn(input, { targets });
  const { findings, texts } = await reportOn(input, { targets, labels: csvWith(rows, "done.csv") });
  expect(findings.overall.shares.neutral.share).toBeGreaterThan(0.9);
  expect(findings.by).toEqual(plain.findings.by);
  expect(texts(".key")).toEqual(plain.texts(".key"));
  expect(texts(".note").join()).toContain("do not correct a target's shares");
});

it("refuses a model that cannot score targets", async () => {
  const own = await modelOf(["joy", "anger"]);
  await expect(reportOn(input, { targets, model: own })).rejects.toThrow("cannot score targets");
});

it("takes a file of targets in the command, on several threads", () => {
  const flags = ["--targets", fileWith("t.csv", "Zenith Air,ZAL\nAcme\n"), "--target", "Nobody", "--threads", "2"];
  const { stderr } = undertone(["report", input, "-o", freshPath("out.html"), ...flags]);
  expect(stderr).toMatch(/most negative target is "Zenith Air"[\s\S]*No post mentions "Nobody"/);
});
