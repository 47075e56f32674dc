import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { annotateChunk } from "../../lexicon-jobs/annotate/annotate-chunk.ts";
import { planPosts, postsFooter, postsPart } from "../../lexicon-jobs/cloud/posts-file.ts";
import { collect } from "../../lexicon-jobs/in-order.ts";
import { loadModel, train } from "../../library/index.ts";
import { openRecords } from "../../shared/records/open-records.ts";
import { inPieces } from "../shared/records/read.ts";
import { queryPosts } from "../support/duckdb.ts";
import { freshFolder } from "../support/files.ts";
import { inventTopics, TOPICS } from "../support/topics.ts";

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
    parts.push(
      await postsPart(plan, shard, { file: "a.csv", model: model.id, classes: model.data.classes }, parts.length === 0),
    );
  const footer = await postsFooter(parts.map(({ bytes, rowGroups }) => ({ size: bytes.length, rowGroups })));
  const folder = freshFolder();
  writeFileSync(`${folder}/a.parquet`, Buffer.concat([...parts.map(({ bytes }) => bytes), footer]));

  const inPlace = "SELECT count(DISTINCT source_row) AS n FROM posts WHERE source_columns['c399']::INT = source_row";
  expect(await queryPosts(folder, inPlace)).toEqual([{ n: 4000n }]);
  const groups = `SELECT num_row_groups FROM parquet_file_metadata('${folder}/a.parquet')`;
  expect(await queryPosts(folder, groups)).toEqual([{ num_row_groups: 3n }]);
});

it.each([
  [["score", "very_positive", "label", "neutral"], false],
  [["my_error", "negative", "coverage", "positive"], true],
])("keeps each column's meaning with the classes %j", async (classes, hasScore) => {
  const posts = inventTopics(80).map(({ text, label }) => ({ text, label: classes[TOPICS.indexOf(label)] }));
  const model = await train(posts, { classes, recipe: "unigrams", cost: 0.3, folds: 2 });
  const { text } = posts[0];
  const content = inPieces(`id,text\n1,Мне сегодня очень грустно\n2,${text}\n3,one,too many\n4,${text}\n`);
  const { layout, chunks } = await openRecords("a.csv", content, {});
  const { plan, sources } = planPosts(layout, classes);
  const pieces = (await collect(chunks())).map(
    (chunk) => annotateChunk(model, { chunk, layout, plan, sources }).output,
  );
  const { bytes, rowGroups } = await postsPart(plan, pieces, { file: "a.csv", model: model.id, classes }, true);
  const folder = freshFolder();
  writeFileSync(`${folder}/a.parquet`, Buffer.concat([bytes, await postsFooter([{ size: bytes.length, rowGroups }])]));

  const { score, probabilities, coverage } = model.score(text);
  const near = (value) => (value === undefined ? null : expect.closeTo(value, 5));
  const scored = {
    label: classes[0],
    score: hasScore ? near(score) : null,
    positive: near(probabilities.positive),
    negative: near(probabilities.negative),
    neutral: near(probabilities.neutral),
    coverage: near(coverage),
    language: "en",
    error: null,
    probabilities: classes.map((key) => ({ key, value: near(probabilities[key]) })),
  };
  expect(await queryPosts(folder, "FROM posts ORDER BY source_row")).toMatchObject([
    { label: "unknown", language: "ru", probabilities: null },
    scored,
    { label: null, error: expect.stringContaining("3 cells"), probabilities: null },
    scored,
  ]);
});
