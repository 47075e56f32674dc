import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { expect, it } from "vitest";
import { annotateChunk } from "../../lexicon-jobs/annotate/annotate-chunk.ts";
import { planOutput } from "../../lexicon-jobs/annotate/output-plan.ts";
import { toParquet } from "../../lexicon-jobs/annotate/parquet-output.ts";
import { loadModel } from "../../library/load-model.ts";
import { openRecords } from "../../shared/records/open-records.ts";
import { inPieces } from "../shared/records/read.ts";

const model = await loadModel();

async function parquetOf(name, content) {
  const { layout, chunks } = await openRecords(name, inPieces(content), {});
  const plan = planOutput("parquet", [layout], model.data.classes);
  async function* annotated() {
    for await (const chunk of chunks()) yield annotateChunk(model, { chunk, layout, plan }).output;
  }
  const pieces = [];
  for await (const piece of toParquet(plan, annotated())) pieces.push(piece);
  return new Uint8Array(Buffer.concat(pieces)).buffer;
}

it("keeps texts verbatim, results as numbers, and a bad record in its place", async () => {
  const texts = ["@bob lovely", "'=1+1", 'two\r\n"lines" ', "", null];
  const file = await parquetOf("a.jsonl", texts.map((text) => JSON.stringify({ text })).join("\n"));
  const rows = await parquetReadObjects({ file });
  expect(rows.slice(0, 3)).toMatchObject(
    texts
      .slice(0, 3)
      .map((text) => ({ text, sentiment_score: expect.closeTo(model.score(text).score, 5), sentiment_error: null })),
  );
  expect(rows[3]).toMatchObject({ sentiment_label: "unknown", sentiment_score: null, sentiment_language: "und" });
  expect(rows[4]).toMatchObject({ id: "5", sentiment_score: null, sentiment_error: expect.stringMatching(/no text/) });
});

it("keeps columns that share a name or have none", async () => {
  const [row] = await parquetReadObjects({ file: await parquetOf("a.csv", ",text,n,n\n0,fine,1,2\n") });
  expect(row).toMatchObject({ _1: "0", text: "fine", n: "1", n_4: "2" });
});

it("writes a large output as several row groups, and an empty one as none", async () => {
  const file = await parquetOf("a.txt", `${"fine ".repeat(200)}\n`.repeat(18_000));
  expect(parquetMetadata(file).row_groups.length).toBe(2);
  expect(await parquetReadObjects({ file, columns: ["id"], rowStart: 17_999 })).toEqual([{ id: "18000" }]);
  expect(parquetMetadata(await parquetOf("a.csv", "text\n")).num_rows).toBe(0n);
});
