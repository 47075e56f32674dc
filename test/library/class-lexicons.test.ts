import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { lookUpTerms } from "../../cli/studies/lexicon-folder.ts";
import { buildLexicon, loadModel, readLexicon } from "../../library/index.ts";
import { readLexicons } from "../../library/read-lexicon.ts";
import { undertone } from "../support/command.ts";
import { fileWith, freshFolder, freshPath, readFolder } from "../support/files.ts";
import { asTsv, inventPosts } from "../support/posts.ts";

// Anger has 4 tokens, joy 8 and fear 4.
const POSTS = [
  ["anger", "late bus"],
  ["anger", "late again"],
  ["joy", "sunny day"],
  ["joy", "sunny again"],
  ["joy", "sunny bus"],
  ["joy", "nice day"],
  ["fear", "dark bus"],
  ["fear", "not sunny"],
];
const classes = ["anger", "joy", "fear"];
const table = (rows) => fileWith("posts.tsv", asTsv(rows.map(([label, text]) => ({ label, text }))));
const tagged = (tagOf) => POSTS.map(([label, text]) => `${text} ${tagOf(label)}\n`).join("");
const read = (...path) => readFileSync(join(...path), "utf8");

async function built(file, options, folder = freshPath("emotions")) {
  await buildLexicon([file], folder, { minCount: 1, threads: 1, ...options });
  return folder;
}

const reference = await built(table(POSTS), { classes });

it("scores a class against the rest", () => {
  // Anger has 4 of 16 tokens, so it gets 0.5 of the two added posts: late = log2((2.5 / 4) / (1.5 / 12)) = log2(5).
  expect(read(reference, "anger/base-unigrams.tsv").trimEnd().split("\n")).toEqual([
    "again\t0.848\t1\t1",
    "bus\t0.363\t1\t2",
    "dark\t-0.737\t0\t1",
    "day\t-1.222\t0\t2",
    "late\t2.322\t2\t0",
    "nice\t-0.737\t0\t1",
    "not\t-0.737\t0\t1",
    "sunny\t-1.874\t0\t4",
  ]);
  // Joy has half of the tokens, so its scores are a sentiment lexicon's: log2((3 + 1) / (1 + 1)).
  expect(read(reference, "joy/base-unigrams.tsv")).toContain("sunny\t1.000\t3\t1\n");
  expect(read(reference, "fear/context-unigrams.tsv")).toContain("sunny_NEGFIRST\t1.585\t1\t0\n");
  expect(JSON.parse(read(reference, "fear/manifest.json"))).toMatchObject({
    format: "undertone-lexicon",
    version: 1,
    class: "fear",
    tally: { positive: 2, negative: 6, positiveTokens: 4, negativeTokens: 12 },
  });
});

it("smooths the negated score that is shown as it does the stored ones", async () => {
  expect(await lookUpTerms(join(reference, "fear"), ["sunny"])).toMatchObject([{ negated: { score: 1.585 } }]);
});

it("gives each of five classes the terms and counts of a sentiment lexicon of it against the rest", async () => {
  const five = ["a", "b", "c", "d", "e"];
  const rows = inventPosts(400).map(({ text }, at) => [five[at % 5], text]);
  const options = { pairs: true, minCount: 5 };
  const folder = await built(table(rows), { ...options, classes: five, shardBytes: 3000, threads: 2 });
  const unscored = (path) =>
    Object.entries(readFolder(path)).flatMap(([name, text]) =>
      name.endsWith(".tsv") ? [text.replace(/\t-?\d+\.\d+\t/g, "\t")] : [],
    );
  for (const name of five) {
    const sides = rows.map(([label, text]) => [label === name ? "positive" : "negative", text]);
    expect(unscored(join(folder, name))).toEqual(unscored(await built(table(sides), options)));
  }
});

it.each([
  ["each class's own hashtag", { classes }, (label) => `#${label.toUpperCase()}`],
  [
    "seeds that name the classes",
    { seeds: { anger: ["angerx"], joy: ["#joyx"], fear: ["#Fearx"] } },
    (label) => `#${label}x`,
  ],
])("takes labels from %s, and drops a post with two classes' seeds", async (_, options, tagOf) => {
  const text = `${tagged(tagOf)}torn ${tagOf("joy")} ${tagOf("fear")}\nplain\n`;
  const folder = await built(fileWith("posts.txt", text), options);
  for (const name of classes)
    expect(read(folder, name, "base-unigrams.tsv")).toBe(read(reference, name, "base-unigrams.tsv"));
  expect(JSON.parse(read(folder, "manifest.json")).tally).toMatchObject({ mixed: 1, unlabelled: 1 });
});

it("keeps any class's name inside the folder, and apart from the others", async () => {
  const names = ["../up", "a/b", "a%2Fb", "manifest.json", "nul", "straße", "STRASSE", "__proto__", "très bien"];
  const folder = await built(table(names.map((name, at) => [name, `word${at} here`])), { classes: names });
  const folders = [
    "%2E%2E%2Fup",
    "a%2Fb",
    "a%252Fb",
    "manifest%2Ejson",
    "%6Eul",
    "straße",
    "STRASSE~7",
    ...names.slice(7),
  ];
  expect(readdirSync(dirname(folder))).toEqual(["emotions"]);
  expect(readdirSync(folder).sort()).toEqual([...folders, "manifest.json"].sort());
  for (const [at, name] of folders.entries())
    expect(read(folder, name, "base-unigrams.tsv")).toMatch(new RegExp(`word${at}\t[\\d.]+\t1\t0`));
});

it("takes 64 classes", { timeout: 120_000 }, async () => {
  const many = Array.from({ length: 64 }, (_, at) => `c${at}`);
  const folder = await built(table(many.map((name) => [name, `only${name} shared`])), { classes: many });
  expect(read(folder, "c63/base-unigrams.tsv")).toMatch(/onlyc63\t[\d.]+\t1\t0\n.*shared\t0\.000\t1\t63/s);
});

it.each([
  [{ classes: Array.from({ length: 65 }, (_, at) => `c${at + 1}`) }, /"c65" is class number 65/],
  [{ classes: [...classes, "awe"] }, /The class "awe" has no posts/],
  [{ classes: ["anger", "joy"] }, /line 8: "fear" is not a label/],
  [{ classes, seeds: { anger: ["a"], joy: ["b"] } }, /The class "fear" has no seeds/],
  [{ classes, seeds: { awe: ["a"] } }, /seeds for "awe"/],
  [{ seeds: { positive: ["a"], negatve: ["b"] } }, /seeds for "negatve"/],
  [{ seeds: { anger: ["wow"], joy: ["#WOW"] } }, /"#wow" is both anger and joy/],
  [{ classes, labels: "emoji" }, /only positive or negative/],
  [{ classes: ["a/b", "c"], labels: "hashtags" }, /"a\/b" cannot be written as a hashtag/],
  [{ classes, minCount: 9 }, /No term is in 9 posts/],
])("says what is wrong and leaves nothing behind (%#)", async (options, message) => {
  const folder = freshPath("emotions");
  await expect(built(table(POSTS), options, folder)).rejects.toThrow(message);
  expect(readdirSync(dirname(folder))).toEqual([]);
});

async function lexiconsIn(folder) {
  const found = [];
  for await (const { name, entries } of readLexicons(folder)) found.push([name.split("/")[1], entries]);
  return found;
}

it("replaces its own files, and no longer reads a class that has gone", async () => {
  const folder = await built(table([...POSTS, ["awe", "vast sky"]]), { classes: [...classes, "awe"] });
  writeFileSync(join(folder, "joy/notes.txt"), "mine");
  await built(table(POSTS), { classes }, folder);
  expect(await lexiconsIn(folder)).toEqual(await lexiconsIn(reference));
  expect(read(folder, "joy/notes.txt")).toBe("mine");
});

it("does not mix the two kinds of folder, or take several lexicons for one", async () => {
  const sentiment = fileWith("posts.txt", "fine :)\nawful :(\n");
  await expect(built(sentiment, {}, reference)).rejects.toThrow("a lexicon for each of several classes");
  await expect(built(table(POSTS), { classes }, await built(sentiment))).rejects.toThrow("holds a single lexicon");
  await expect(readLexicon(reference)).rejects.toThrow(`Name one, such as ${reference}/anger.`);
});

it("refuses a manifest that points out of its folder", async () => {
  const folder = freshFolder();
  const manifest = read(reference, "manifest.json").replace('"folder": "joy"', '"folder": "../joy"');
  writeFileSync(join(folder, "manifest.json"), manifest);
  await expect(lexiconsIn(folder)).rejects.toThrow("is damaged");
});

// One rename brings the build, seven move each class, and the last moves the manifest.
it.each([1, 2, 5, 9, 23])("leaves one build's lexicons when killed at rename %i, and builds again", async (nth) => {
  const other = table(POSTS.map(([label, text]) => [label, `${text} now`]));
  const folder = await built(other, { classes });
  const before = await lexiconsIn(folder);
  const killer = fileWith(
    "killer.cjs",
    `const fs = require("node:fs"), rename = fs.renameSync;
    let count = 0;
    fs.renameSync = (...paths) => (++count === ${nth} && process.kill(process.pid, "SIGKILL"), rename(...paths));`,
  );
  const build = ["lexicon", "build", table(POSTS), "--classes", classes.join(), "--min-count", "1", "-o", folder];
  expect(undertone(build, { env: { ...process.env, NODE_OPTIONS: `--require "${killer}"` } }).signal).toBe("SIGKILL");
  expect(await lexiconsIn(folder)).toEqual(nth === 1 ? before : await lexiconsIn(reference));
  await built(other, { classes }, folder);
  expect(await lexiconsIn(folder)).toEqual(before);
  expect(readdirSync(folder).sort()).toEqual(["anger", "fear", "joy", "manifest.json"]);
});

it("builds from a pipe and a file of seeds, and shows every class", () => {
  const folder = freshPath("emotions");
  const seeds = fileWith("seeds.txt", classes.map((name) => `#so${name} ${name}\n`).join(""));
  const input = tagged((label) => `#so${label}`);
  expect(
    undertone(["lexicon", "build", "-", "--seeds", seeds, "--min-count", "1", "-o", folder], { input }).status,
  ).toBe(0);
  const show = (...rest) =>
    undertone(["lexicon", "show", folder, "--json", ...rest])
      .stdout.trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map((row) => `${row.class} ${row.term} ${row.base.score}`);
  expect(show("late")).toEqual(["anger late 2.322", "joy late -1.585", "fear late -1.222"]);
  expect(show("--top", "1").slice(0, 2)).toEqual(["anger late 2.322", "joy sunny 1"]);
});

it("gives a model every class's lexicon", { timeout: 120_000 }, async () => {
  const model = freshPath("emotions.model");
  const rows = table(POSTS.flatMap(([label, text]) => ["a", "b", "c"].map((end) => [label, `${text} ${end}`])));
  const flags = ["--classes", classes.join(), "--lexicon", reference, "--folds", "2"];
  expect(undertone(["train", rows, ...flags, "-o", model]).status).toBe(0);
  const names = (await loadModel(model)).data.resources.lexicons.map(({ name }) => name);
  expect(names).toEqual(["emotions/anger", "emotions/joy", "emotions/fear"]);
});
