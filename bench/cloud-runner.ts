import { readFileSync } from "node:fs";
import { startLocalCloud } from "../infra/emulator/local-cloud.ts";
import { offlineEnvironment } from "../infra/emulator/offline.ts";
import { synthesize } from "../infra/emulator/synthesize.ts";
import { FOLDERS } from "../lexicon-jobs/cloud/folders.ts";
import { type JobRecord, recentRecords } from "../lexicon-jobs/cloud/job.ts";
import type { Call, Run } from "./cloud-projection.ts";
import { report, scratch } from "./measure.ts";

Object.assign(process.env, offlineEnvironment());
// One call at a time, so that each request to S3 is booked to the right one.
const concurrency = { split: 1, count: 1, reduce: 1, write: 1, measure: 1, score: 1 };
let requests = { reads: 0, writes: 0 };
export const cloud = await startLocalCloud(synthesize(scratch("cdk.out"), { concurrency, rebuildDelaySeconds: 0 }), {
  onRequest({ method, url, headers, body }) {
    if (headers["x-amz-target"] || body?.TopicArn || headers.authorization?.includes("Credential=local")) return;
    // S3 charges a listing as a write.
    requests[["GET", "HEAD"].includes(method) && !url.includes("list-type") ? "reads" : "writes"]++;
  },
});

/** The kernel's own figures. A child's `maxRSS` starts at that of its parent, which holds the bucket. */
const figureOf = (pid: number | undefined, file: string, name: string): number =>
  Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))?.[1]);
const bytesMovedBy = (pid?: number): number => figureOf(pid, "io", "rchar") + figureOf(pid, "io", "wchar");

let calls: Call[] = [];
let movedBefore = 0;
cloud.functions.beforeInvoke = ({ event, process: { pid } }) => {
  if (event.step) [requests, movedBefore] = [{ reads: 0, writes: 0 }, bytesMovedBy(pid)];
};
cloud.functions.on("usage", ({ event: { step }, cpuSeconds, process: { pid } }) => {
  if (!step) return;
  const [bytes, megabytes] = [bytesMovedBy(pid) - movedBefore, figureOf(pid, "status", "VmHWM") / 1024];
  calls.push({ step, cpuSeconds, bytes, megabytes, ...requests });
});
// Each step gets processes of its own, so that their peak memory is its own.
cloud.functions.poolOf = ({ step, state }) => `${state?.job.id} ${step}`;

/** What each call of a step used during the work. */
export async function callsDuring(work: () => Promise<unknown>): Promise<Call[]> {
  calls = [];
  await work();
  cloud.functions.recycle();
  return calls;
}

/** Uploads a file, waits for its job, and prints what each step used. */
export async function runJob(title: string, key: string, path: string): Promise<Run & { job: JobRecord }> {
  const content = readFileSync(path);
  const calls = await callsDuring(async () => {
    await cloud.bucket.put(key, content);
    if (key.startsWith(FOLDERS.labelled)) await cloud.fireSchedule();
    await cloud.settle();
  });
  const [job] = await recentRecords(cloud.bucket, 1);
  if (job.state !== "succeeded") throw new Error(job.message);
  const rows = [...new Set(calls.map(({ step }) => step))].map((step) => {
    const own = calls.filter((call) => call.step === step);
    const total = (amountOf: (call: Call) => number): number => own.reduce((sum, call) => sum + amountOf(call), 0);
    return [
      step,
      `${own.length} calls`,
      `${total(({ cpuSeconds }) => cpuSeconds).toFixed(2)} s CPU`,
      `${Math.max(...own.map(({ megabytes }) => megabytes)).toFixed(0)} MB`,
      `${total(({ reads, writes }) => reads + writes)} requests`,
      `${(total(({ bytes }) => bytes) / 1e6).toFixed(0)} MB moved`,
    ];
  });
  report(`${title}, ${(content.length / 1e6).toFixed(1)} MB`, rows);
  console.log(job.message);
  return { job, calls, inputBytes: content.length };
}
