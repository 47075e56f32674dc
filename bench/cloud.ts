import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { PARTS_AT_ONCE } from "../functions/aws/s3-join.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import type { Store } from "../lexicon-jobs/store.ts";
import { dataLines, dataPath, SENTIMENT140 } from "../scripts/data-folder.ts";
import { LEXICON_TABLES } from "../shared/lexicon/pmi.ts";
import { BYTES_A_SECOND, project, stagesFor, TWEETS } from "./cloud-projection.ts";
import { cloud, runJob } from "./cloud-runner.ts";
import { vocabularyStages } from "./cloud-vocabulary.ts";
import { median, report, run, scratch, undertone } from "./measure.ts";

async function hashOf(store: Store, key: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of store.read(key)) hash.update(piece);
  return hash.digest("hex");
}

async function compare(key: string, path: string): Promise<void> {
  if ((await hashOf(cloud.bucket, key)) !== (await hashOf(files, path)))
    throw new Error(`${key} differs from ${path}.`);
  console.log(`${key}: the command's ${await files.size(path)} bytes`);
}

function fileOf(name: string, lines: readonly string[]): string {
  writeFileSync(scratch(name), `${lines.join("\n")}\n`);
  return scratch(name);
}

async function lexicons(): Promise<void> {
  const parts = SENTIMENT140.map(dataLines);
  const [[header], rows] = [parts[0], parts.flatMap((lines) => lines.slice(1))];
  const runs = [];
  for (const stride of [10, 3, 1]) {
    const some = rows.filter((_, at) => at % stride === 0);
    const path = fileOf("sentiment140.tsv", [header].concat(some));
    const done = await runJob(`Lexicon of ${some.length} tweets`, `corpora/one-in-${stride}/tweets.tsv`, path);
    runs.push({ ...done, tweets: some.length });
  }
  const [tenth, , whole] = runs;
  run(undertone("lexicon", "build", scratch("sentiment140.tsv"), "-o", scratch("cloud-lexicon")));
  for (const name of [...LEXICON_TABLES.map((table) => `${table}.tsv`), "manifest.json"]) {
    await compare(whole.job.output + name, scratch(`cloud-lexicon/${name}`));
  }
  const bytes = (whole.inputBytes * TWEETS) / whole.tweets;
  project(`a lexicon of ${TWEETS} tweets`, stagesFor(tenth, whole, bytes, await vocabularyStages(runs)));
}

async function retraining(): Promise<void> {
  await runJob("Retraining on airline tweets", "labelled/airline.csv", dataPath("other-labelled/airline.csv"));
}

async function annotations(): Promise<void> {
  const tweets = dataLines("corpora/general-2017.txt.gz");
  // Each pass over them gets a number, since a real file's shards share few texts.
  const fileWith = (length: number): string =>
    fileOf(
      "posts.txt",
      Array.from({ length }, (_, at) => `${tweets[at % tweets.length]} ${Math.floor(at / tweets.length)}`),
    );
  const count = 5_000_000;
  const small = await runJob(`Annotating ${count / 10} tweets`, "inbox/small.txt", fileWith(count / 10));
  const large = await runJob(`Annotating ${count} tweets`, "inbox/large.txt", fileWith(count));
  run(undertone("annotate", scratch("posts.txt"), "-o", scratch("cloud.jsonl")));
  await compare(large.job.output as string, scratch("cloud.jsonl"));
  const outputBytes = (((await files.size(scratch("cloud.jsonl"))) as number) * TWEETS) / count;
  rmSync(scratch("cloud.jsonl"));
  const stages = stagesFor(small, large, (large.inputBytes * TWEETS) / count);
  const shards = Math.max(...stages.map((stage) => stage.count));
  const copySeconds = (Math.ceil(shards / PARTS_AT_ONCE) * outputBytes) / shards / BYTES_A_SECOND;
  project(
    `annotating ${TWEETS} tweets into ${(outputBytes / 1e9).toFixed(1)} GB`,
    stages.map((stage) => (stage.cold.step === "join" ? { ...stage, copySeconds } : stage)),
  );
}

/** Runs in a new process: imports the bundle, which asks S3 for the pointer and loads the model, and then calls it. */
const SCORER_PROBE = `
  const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const [start, startCpu] = [performance.now(), cpu()];
  const { handler } = await import(process.argv[1]);
  const init = { wall: performance.now() - start, cpu: cpu() - startCpu };
  const { readFileSync } = await import("node:fs");
  const calls = [];
  for (const text of readFileSync(process.argv[2], "utf8").trim().split("\\n")) {
    const http = { method: "POST", path: "/v1/score" };
    const event = { version: "2.0", rawPath: http.path, requestContext: { http }, body: JSON.stringify({ text }) };
    const before = performance.now();
    if ((await handler(event, {})).statusCode !== 200) throw new Error("A call failed.");
    calls.push(performance.now() - before);
  }
  console.log(JSON.stringify({ ...init, calls: calls.slice(100) }));
`;

async function scorer(): Promise<void> {
  const [resource] = cloud.template.all("Lambda::Function").filter(({ id }) => id.includes("Scorer"));
  const tweets = fileOf("requests.txt", dataLines("corpora/general-2017.txt.gz").slice(0, 2100));
  const args = ["--input-type=module", "-e", SCORER_PROBE, `${cloud.template.assetOf(resource.id)}/index.mjs`, tweets];
  const runs: { wall: number; cpu: number; calls: number[] }[] = [];
  while (runs.length < 7) {
    const { stdout } = await promisify(execFile)(process.execPath, args, {
      env: cloud.functions.environmentOf(resource),
    });
    runs.push(JSON.parse(stdout));
  }
  const calls = runs.flatMap((each) => each.calls).sort((a, b) => a - b);
  report("The scorer", [
    ["Initialising, median", `${median(runs.map(({ wall }) => wall)).toFixed(0)} ms`],
    ["Initialising, CPU of all threads", `${median(runs.map(({ cpu }) => cpu)).toFixed(0)} ms`],
    ["A warm call, median", `${median(calls).toFixed(3)} ms`],
    ["A warm call, 99th percentile", `${calls[Math.floor(0.99 * calls.length)].toFixed(3)} ms`],
  ]);
}

// Retraining comes last, as it changes the model that would annotate.
const PARTS = { scorer, lexicons, annotations, retraining };
try {
  for (const [name, measure] of Object.entries(PARTS)) {
    if (process.argv.length === 2 || process.argv.includes(name)) await measure();
  }
} finally {
  await cloud.close();
}
