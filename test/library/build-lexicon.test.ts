import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { lookUpTerms } from "../../cli/studies/lexicon-folder.ts";
import { buildLexicon, readLexicon } from "../../library/index.ts";
import { fileWith, freshPath, readFolder } from "../support/files.ts";
import { asTsv, inventPosts } from "../support/posts.ts";

async function built(corpus, options = {}) {
  const folder = freshPath("lexicon");
  await buildLexicon(corpus, folder, options);
  return readFolder(folder);
}

const posts = inventPosts(3000);
const corpus = fileWith("corpus.tsv", asTsv(posts));
const reference = await built([corpus], { threads: 1 });

it("writes sorted tables and a manifest", () => {
  const tables = ["base-bigrams.tsv", "base-unigrams.tsv", "context-bigrams.tsv", "context-unigrams.tsv"];
  expect(Object.keys(reference)).toEqual([...tables, "manifest.json", "pairs.tsv"]);
  const lines = reference["context-unigrams.tsv"].trimEnd().split("\n");
  const zorbly = posts.filter(({ text }) => text.includes("zorbly")).length;
  expect(lines).toEqual(lines.toSorted());
  expect(lines).toContainEqual(expect.stringMatching(`^zorbly\t7\\.\\d{3}\t${zorbly}\t0$`));
  expect(JSON.parse(reference["manifest.json"])).toMatchObject({
    tally: { positive: 1000, negative: 1000, neutral: 1000 },
    entries: { "context-unigrams": lines.length },
  });
});

it.each([
  ["small shards", [corpus], { shardBytes: 701, threads: 1 }],
  ["threads", [corpus], { shardBytes: 333, threads: 3 }],
  ["gzip", [fileWith("a.tsv.gz", gzipSync(asTsv(posts)))], { shardBytes: 5000 }],
  [
    "CSV",
    [fileWith("a.csv", Papa.unparse(posts.map((post) => ({ ...post, text: post.text.replace(" ", "\n") }))))],
    {},
  ],
  ["two files", [fileWith("b.tsv", asTsv(posts.slice(7))), fileWith("a.tsv", `\ufeff${asTsv(posts.slice(0, 7))}`)], {}],
  ["mapped labels", [fileWith("a.tsv", asTsv(posts).replaceAll("positive", "4"))], { labelMap: "4=pos" }],
])("gives the same bytes with %s", async (_, files, options) => {
  expect(await built(files, options)).toEqual(reference);
});

it.each([
  [{}, ":-)", ":("],
  [{}, "😊", ":("],
  [{}, ":)", "😡"],
  [{ labels: "emoji" }, "❤️", "😡"],
  [{ labels: "hashtags" }, "#Happy", "#fail"],
  [{ seeds: { positive: ["Bullish"], negative: ["#bearish"] } }, "#bullish", "#BEARISH"],
])("takes labels from seeds: %j", async (options, up, down) => {
  const file = fileWith("a.txt", `rally ${up}\n`.repeat(7) + `slump ${down}\n`.repeat(7));
  expect((await built([file], options))["base-unigrams.tsv"]).toBe("rally\t3.000\t7\t0\nslump\t-3.000\t0\t7\n");
});

it.each([
  ["emoticons", "😊"],
  ["emoji", ":)"],
])("takes labels from %s alone when asked", async (labels, other) => {
  const file = fileWith("a.txt", `rally :) 😊\nslump :( 😡\nmore ${other}\n`.repeat(5));
  expect(JSON.parse((await built([file], { labels }))["manifest.json"]).tally).toMatchObject({ unlabelled: 5 });
});

it("gives no entry to a term that a few posts repeat", async () => {
  const prayers = asTsv(Array(3).fill({ label: "positive", text: "🙏".repeat(140) }));
  const tables = await built([corpus, fileWith("a.tsv", prayers)], { pairs: true });
  expect(Object.values(tables).join()).not.toContain("🙏");
});

it("writes a quote so that a reader of CSV finds every line, and reads it back", async () => {
  const folder = freshPath("lexicon");
  await buildLexicon([fileWith("a.txt", 'a "fine" day :)\nslump :(\n'.repeat(5))], folder);
  const rows = Papa.parse(readFolder(folder)["base-bigrams.tsv"], { delimiter: "\t", skipEmptyLines: true }).data;
  expect(rows.map(([term]) => term)).toEqual(["&quot; day", "&quot; fine", "a &quot;", "fine &quot;"]);
  for (const path of [folder, join(folder, "base-bigrams.tsv")])
    expect((await readLexicon(path)).entries.map(({ term }) => term)).toContain('" fine');
  expect(await lookUpTerms(folder, ["“fine"])).toMatchObject([{ base: { positive: 5 } }]);
});

it.each([
  ["a.txt", "fine :)\nawful :(\n", {}, /No term is in 5 posts of one class.*lower `minCount/],
  ["a.txt", "", {}, /corpus is empty/],
  ["a.txt", "fine :)\n", {}, /needs both positive and negative posts.*1 positive and 0 negative/],
  ["a.txt", "fine :)\n", { labels: "column" }, /no label column/],
  ["a.tsv", `${asTsv(posts)}\nmaybe\ttext\n`, { shardBytes: 9000 }, /a.tsv, line 3003: "maybe" is not a label/],
])("says what is wrong and leaves nothing behind (%#)", async (name, content, options, message) => {
  const folder = freshPath("lexicon");
  await expect(buildLexicon([fileWith(name, content)], folder, options)).rejects.toThrow(message);
  expect(readdirSync(dirname(folder))).toEqual([]);
});

it("scores non-contiguous pairs of content words on request, for any sharding", async () => {
  const file = fileWith("a.txt", "long day, the end :)\n".repeat(7) + "@al rain on and on at 5 :(\n".repeat(7));
  const terms = (await built([file], { pairs: true }))["pairs.tsv"].match(/^[^\t]+/gm);
  expect(terms).toEqual(["day---end", "long day---end", "long---end", "rain---5"]);
  const whole = await built([corpus], { pairs: true });
  expect(await built([corpus], { pairs: true, shardBytes: 4000 })).toEqual(whole);
  expect(whole["base-bigrams.tsv"]).toBe(reference["base-bigrams.tsv"]);
});
