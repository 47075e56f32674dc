import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { renderReport } from "../../../lexicon-jobs/report/render.ts";
import { DateReader, mergeSummaries, summariseChunk } from "../../../lexicon-jobs/report/summarise-chunk.ts";
import { loadModel } from "../../../library/load-model.ts";
import { openRecords } from "../../../shared/records/open-records.ts";
import { cutIntoChunks } from "../../../shared/records/read/chunks.ts";
import { driversOf } from "../../../shared/report/drivers.ts";
import { MOST_GROUPS } from "../../../shared/report/summary.ts";
import { WordTotals } from "../../../shared/report/words.ts";
import { inventPosts } from "../../support/posts.ts";

const model = await loadModel();

async function summariesOf(lines, settings, size) {
  const piecesOf = (rows) => Readable.from(rows.map((line) => Buffer.from(`${line}\n`)));
  const { layout, start } = await openRecords("a.tsv", piecesOf(["text\tplace\twhen", ...lines]), settings);
  const [summaries, dates] = [[], new DateReader(settings)];
  for await (const chunk of cutIntoChunks(piecesOf(lines), layout, start, size))
    summaries.push(summariseChunk(model, { chunk, layout, settings }, dates));
  return summaries;
}

it("gives the same report however the posts were split, stored and merged", async () => {
  const settings = { by: "place", time: "when" };
  const lines = inventPosts(9000).map(({ text }, at) => `${text}\tp${at % 7}\t${1_700_000_000 + 1000 * at}`);
  const parts = JSON.parse(JSON.stringify(await summariesOf(lines, settings, 20_000)));
  expect(parts.length).toBeGreaterThan(5);
  const halves = [await mergeSummaries(parts.slice(0, 2), settings), await mergeSummaries(parts.slice(2), settings)];
  const [whole] = await summariesOf(lines, settings, 1e9);
  const { findings } = renderReport(await mergeSummaries(halves, settings), model, ["a.tsv"], settings);
  expect(findings).toEqual(renderReport(whole, model, ["a.tsv"], settings).findings);
  expect(findings.time.interval).toBe("week");
});

it("adds up the unknown posts of each language", async () => {
  const lines = Array.from({ length: 30_000 }, (_, at) => `${["ひどいです", "", "good"][at % 3]}\tp`);
  const parts = JSON.parse(JSON.stringify(await summariesOf(lines, {}, 20_000)));
  expect(parts.length).toBeGreaterThan(1);
  expect(await mergeSummaries(parts, {})).toMatchObject({
    all: [10_000, 0, 0, 20_000],
    languages: [["ja", 10_000]],
    empty: 10_000,
  });
});

it("keeps a bounded number of groups, and loses no post", async () => {
  const lines = Array.from({ length: MOST_GROUPS + 5 }, (_, at) => `good\tp${at}`);
  const { groups, otherGroups } = await mergeSummaries(await summariesOf(lines, { by: "place" }), {});
  expect([groups.length, otherGroups]).toEqual([MOST_GROUPS, [5]]);
});

it("takes a group's spellings for one group", async () => {
  const lines = ["São Paulo", " SÃO PAULO", "Sa\u0303o Paulo"].map((place) => `good\t${place}`);
  const { groups } = await mergeSummaries(await summariesOf(lines, { by: "place" }), {});
  expect(groups).toEqual([["São Paulo", [3]]]);
});

it("forgets rare words, and keeps the exact counts of common ones", () => {
  const words = new WordTotals();
  for (let part = 0; part < 5; part++) {
    const rare = Array.from({ length: 60_000 }, (_, at) => `w${part}x${at}\n`);
    const counts = [...rare.flatMap((_, at) => [6 * at, 1]), 6 * 60_000 + 1, 10, 6 * 60_000 + 2, 1];
    words.add({ terms: `${rare.join("")}lovely\n`, classCount: 3, counts });
  }
  expect(words.totals.terms.split("\n").length).toBeLessThan(200_000);
  const { a, b } = driversOf(words.totals, ["a", "b", "c"], [99, 99, 99]);
  expect([a.words, b.words]).toEqual([[], [{ term: "lovely", negated: false, posts: 50, otherPosts: 5 }]]);
});

it("compares a term's rate in a class with its rate in all the others together", () => {
  // "late" is in 20%, 20% and 2% of the classes' posts. Negated, it is in one post of the first.
  const words = { terms: "late\n", classCount: 3, counts: [0, 20, 1, 20, 2, 20, 3, 1] };
  const { a, c } = driversOf(words, ["a", "b", "c"], [100, 100, 1000]);
  expect([a.words, c.words]).toEqual([[{ term: "late", negated: false, posts: 20, otherPosts: 40 }], []]);
});

it("renders a report of nothing", async () => {
  const settings = { by: "place", time: "when" };
  const { html } = renderReport(await mergeSummaries([], settings), model, [], settings);
  expect(html.toString()).toContain("no post that the model could read");
});
