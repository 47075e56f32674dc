import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ANNOTATE_STEPS } from "../../lexicon-jobs/cloud/annotate-steps.ts";
import { newJob } from "../../lexicon-jobs/cloud/job.ts";
import { modelLoader } from "../../lexicon-jobs/cloud/model-loader.ts";
import { runSmallJob } from "../../lexicon-jobs/cloud/small-job.ts";
import { queryPosts } from "../support/duckdb.ts";
import { freshFolder } from "../support/files.ts";
import { bucket, objects } from "../support/mock-bucket.ts";

const services = { bucket, loadModel: modelLoader(bucket, () => "models/english.model"), shardBytes: 2 ** 20 };

async function outputOf(output) {
  const settings = { output, targets: ["Delta"], targetColumn: "brand", sentences: true };
  objects.set("inbox/settings.json", Buffer.from(JSON.stringify(settings)));
  objects.set("inbox/a.csv", Buffer.from('text,brand\n"Delta was wonderful, United was a nightmare",United\n'));
  const record = await runSmallJob(ANNOTATE_STEPS, services, newJob({ kind: "annotate", subject: "inbox/a.csv" }));
  return objects.get(record.output);
}

it("takes targets and sentences from the inbox's settings", async () => {
  expect(JSON.parse(await outputOf("jsonl")).sentiment).toMatchObject({
    targets: [
      { name: "United", label: "negative" },
      { name: "Delta", label: "positive" },
    ],
    sentences: [{ start: 0, end: 43 }],
  });
});

it("puts them in the posts table", async () => {
  const folder = freshFolder();
  writeFileSync(`${folder}/a.parquet`, await outputOf("parquet"));
  const [{ targets, sentences, mixed }] = await queryPosts(folder, "SELECT * FROM posts");
  expect([JSON.parse(targets)[0].name, JSON.parse(sentences).length, mixed]).toEqual(["United", 1, false]);
});
