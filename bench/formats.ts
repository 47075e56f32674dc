import { rmSync, writeFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import Papa from "papaparse";
import { dataLines } from "../scripts/data-folder.ts";
import { onOneCore, race, report, scratch, times, undertone, usageCells } from "./measure.ts";

const texts = dataLines("corpora/general-2017.txt.gz");
const posts = texts.map((text, at) => ({ id: `17000000000${10_000_000 + at}`, text }));
const asLines = (records: readonly unknown[]): string => records.map((record) => JSON.stringify(record)).join("\n");

const CONTENTS: Record<string, () => string> = {
  "posts.txt": () => texts.join("\n"),
  "posts.csv": () => Papa.unparse(posts),
  "quoted.csv": () => Papa.unparse(posts, { quotes: true }),
  "posts.jsonl": () => asLines(posts),
  "numeric-ids.jsonl": () => asLines(posts).replace(/^\{"id":"(\d+)"/gm, '{"id":$1'),
  "array.json": () => JSON.stringify(posts),
};

for (const [name, content] of Object.entries(CONTENTS)) writeFileSync(scratch(name), content());
const duckdb = await (await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" })).connect();
const table = `read_json('${scratch("posts.jsonl")}', columns = {id: 'VARCHAR', text: 'VARCHAR'})`;
await duckdb.run(`COPY (FROM ${table}) TO '${scratch("duckdb.parquet")}'`);
duckdb.closeSync();

const inputs = [...Object.keys(CONTENTS), "duckdb.parquet"];
const jobs = [...inputs.map((input) => [input, "out.tsv"]), ["posts.txt", "out.parquet"]];
const usages = race(
  jobs.map(([input, output]) =>
    onOneCore(undertone("annotate", scratch(input), "-o", scratch(output), "--threads", "1")),
  ),
  3,
);
for (const name of jobs.flat()) rmSync(scratch(name), { force: true });

report(
  `Annotating ${texts.length} tweets in each format, on one core`,
  jobs.map(([input, output], at) => [
    `${input} to ${output}`,
    ...usageCells(usages[at]),
    `${(texts.length / usages[at].seconds).toFixed(0)} posts/s`,
    times(usages[0].seconds / usages[at].seconds),
  ]),
);
