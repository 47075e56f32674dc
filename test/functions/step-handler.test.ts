import { inspect } from "node:util";
import { expect, it } from "vitest";
import { stepHandler } from "../../functions/aws/step-handler.ts";
import { newJob, RETRAIN, readRecord } from "../../lexicon-jobs/cloud/job.ts";
import { InputError } from "../../shared/errors.ts";
import { bucket, objects } from "../support/mock-bucket.ts";

Object.assign(process.env, { SHARD_BYTES: "1024", CONCURRENT_JOBS: "2" });
const job = newJob(RETRAIN);
const run = (step, train, error) => stepHandler({ train })({ step, state: { job, error } }, {});

it.each([
  [new InputError("a secret\n    at line two"), "JobStopped"],
  [new SyntaxError("a secret\n    at line two"), "SyntaxError"],
])("keeps a reason for the record, and out of what Lambda logs", async (thrown, name) => {
  const error = await run("train", () => Promise.reject(thrown)).catch((caught) => caught);
  expect(error.name).toBe(name);
  expect(inspect(error)).not.toMatch(/secret|line two/);
  expect(JSON.stringify(await run("finish"))).not.toContain("secret");
  expect(await readRecord(bucket, job.id)).toMatchObject({
    state: "failed",
    message: expect.stringContaining("a secret"),
  });
});

it("records a worker that died without a word", async () => {
  await run("finish", undefined, { Error: "Sandbox.Timedout" });
  expect(await readRecord(bucket, job.id)).toMatchObject({
    isFault: true,
    message: expect.stringContaining("Sandbox.Timedout"),
  });
});

it("passes a list through the bucket, not the payload", async () => {
  const work = await run("train", async () => Array.from({ length: 50_000 }, (_, shard) => ({ shard })));
  expect(work).toEqual({ key: expect.stringMatching(/^scratch\//), count: 50_000, width: 3 });
  expect(JSON.parse(objects.get(work.key))).toHaveLength(50_000);
});
