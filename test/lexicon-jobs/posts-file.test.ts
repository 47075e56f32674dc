import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { annotateChunk } from "../../lexicon-jobs/annotate/annotate-chunk.ts";
import { planPosts, postsFooter, postsPart } from "../../lexicon-jobs/cloud/posts-file.ts";
import { collect } from "../../lexicon-jobs/in-order.ts";
import { loadModel } from "../../library/load-model.ts";
import { openRecords } from "../../shared/records/open-records.ts";
import { inPieces } from "../shared/records/read.ts";
import { queryPosts } from "../support/duckdb.ts";
import { freshFolder } from "../support/files.ts";

it("cuts a wide and empty table into row groups, and joins parts of several groups or none", async () => {
  const model = await loadModel();
  const names = Array.from({ length: 400 }, (_, n) => `c${n}`);
  const rows = Array.from({ length: 4000 }, (_, n) => `good${",".repeat(400)}${n + 1}\n`);
  const { layout, chunks } = await openRecords("a.csv", inPieces(`text,${names}\n${rows.join("")}`), {});
  const { plan, sources } = planPosts(layout, model.data.classes);
  const pieces = (await collect(chunks())).map(
    (chunk) => annotateChunk(model, { chunk, layout, plan, sources }).output,
  );
  const parts = [];
  for (const shard of [[], pieces.slice(0, 1), [], pieces.slice(1)])
    parts.push(await postsPart(plan, shard, { file: "a.csv", model: model.id }, parts.length === 0));
  const footer = await postsFooter(parts.map(({ bytes, rowGroups }) => ({ size: bytes.length, rowGroups })));
  const folder = freshFolder();
  writeFileSync(`${folder}/a.parquet`, Buffer.concat([...parts.map(({ bytes }) => bytes), footer]));

  const inPlace = "SELECT count(DISTINCT source_row) AS n FROM posts WHERE source_columns['c399']::INT = source_row";
  expect(await queryPosts(folder, inPlace)).toEqual([{ n: 4000n }]);
  const groups = `SELECT num_row_groups FROM parquet_file_metadata('${folder}/a.parquet')`;
  expect(await queryPosts(folder, groups)).toEqual([{ num_row_groups: 3n }]);
});
