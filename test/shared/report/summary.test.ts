import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { renderReport } from "../../../lexicon-jobs/report/render.ts";
import { DateReader, mergeSummaries, summariseChunk } from "../../../lexicon-jobs/report/summarise-chunk.ts";
import { loadModel } from "../../../library/load-model.ts";
import { openRecords } from "../../../shared/records/open-records.ts";
import { cutIntoChunks } from "../../../shared/records/read/chunks.ts";
import { MOST_GROUPS } from "../../../shared/report/group-counts.ts";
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
  const lines = Array.from({ length: 30_000 }, (_, at) => `${["최악이에요", "", "good"][at % 3]}\tp`);
  const parts = JSON.parse(JSON.stringify(await summariesOf(lines, {}, 20_000)));
  expect(parts.length).toBeGreaterThan(1);
  expect(await mergeSummaries(parts, {})).toMatchObject({
    all: [10_000, 0, 0, 20_000],
    languages: [["ko", 10_000]],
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
  expect(groups).toEqual([{ name: "São Paulo", tally: [3] }]);
});

it("follows only the largest groups over time, and never a part of one", async () => {
  const line = (place) => `good\t${place}\t2024-03-01`;
  const crowd = Array.from({ length: 300 }, (_, at) => line(`p${at % 150}`));
  const settings = { by: "place", time: "when" };
  const parts = [
    await summariesOf([line("late"), ...crowd], settings, 1e9),
    await summariesOf(
      Array(9)
        .fill([line("late"), line("new")])
        .flat(),
      settings,
      1e9,
    ),
  ];
  const followed = (await mergeSummaries(parts.flat(), settings)).groups.filter(({ hours }) => hours);
  expect(followed).toHaveLength(100);
  expect(followed.map(({ name }) => name).filter((name) => name[0] !== "p")).toEqual(["new"]);
});

it("renders a report of nothing", async () => {
  const settings = { by: "place", time: "when" };
  const { html } = renderReport(await mergeSummaries([], settings), model, [], settings);
  expect(html.toString()).toContain("no post that the model could read");
});
