import { GetObjectCommand } from "@aws-sdk/client-s3";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { followServingModel } from "../../functions/aws/serving-model.ts";
import { modelLoader } from "../../lexicon-jobs/cloud/model-loader.ts";
import { promote } from "../../lexicon-jobs/cloud/model-versions.ts";
import { bucket, inputsOf, mockS3 } from "../support/mock-bucket.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] }));
afterEach(() => vi.useRealTimers());

function follow() {
  const failures = [];
  const load = async (id) => (id === "damaged" ? Promise.reject(new Error(id)) : { id });
  const current = followServingModel(bucket, load, ({ name }) => failures.push(name));
  return { failures, servingId: async () => (await current()).id };
}

it("takes up a promoted model within a minute, without asking S3 on every request", async () => {
  const { servingId } = follow();
  expect([await servingId(), await servingId()]).toEqual(["default", "default"]);
  // The pointer and the user's words, once each.
  expect(inputsOf(mockS3, GetObjectCommand)).toHaveLength(2);
  await promote(bucket, "new", "default");
  vi.advanceTimersByTime(59_000);
  expect(await servingId()).toBe("new");
});

it("keeps its model when the next one does not load, or S3 does not answer", async () => {
  const { servingId, failures } = follow();
  await promote(bucket, "good", "default");
  await servingId();
  await promote(bucket, "damaged", "good");
  vi.advanceTimersByTime(59_000);
  expect(await servingId()).toBe("good");

  mockS3.on(GetObjectCommand).callsFake(() => new Promise(() => {}));
  vi.advanceTimersByTime(59_000);
  const waiting = servingId();
  vi.advanceTimersByTime(10_000);
  expect(await waiting).toBe("good");
  expect(failures).toEqual(["Error", "TimeoutError"]);
});

it("takes up the user's own words, and lets them go again", async () => {
  const current = followServingModel(
    bucket,
    modelLoader(bucket, () => "models/english.model"),
    expect.unreachable,
  );
  const labels = [];
  for (const table of ["", "sick\tpositive\n", ""]) {
    await bucket.put("models/words.tsv", Buffer.from(table));
    vi.advanceTimersByTime(59_000);
    labels.push((await current()).score("that was sick").label);
  }
  expect(labels).toEqual(["negative", "positive", "negative"]);
});
