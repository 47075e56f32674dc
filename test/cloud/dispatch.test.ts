import { setTimeout } from "node:timers/promises";
import { GetQueueAttributesCommand } from "@aws-sdk/client-sqs";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { latestRecords, readRecord } from "../../lexicon-jobs/cloud/job.ts";
import { reportItem, reportStep } from "../../lexicon-jobs/cloud/progress.ts";
import { mapAll } from "../../lexicon-jobs/in-order.ts";
import { asTsv, inventPosts } from "../support/posts.ts";
import { useStack } from "./stack.ts";

const stack = useStack();
const SLOWLY = { timeout: 60_000 };
/** As many shards as that, of the suite's 20,000 bytes. */
const shards = (count) => `${"good day ".repeat(11)}\n`.repeat(200 * count);
const running = () => [...stack.machines.executions.values()].filter(({ status }) => status === "RUNNING");

/** Stops every job before that step, until the function that it returns is called. */
function hold(step) {
  const { promise, resolve } = Promise.withResolvers();
  stack.functions.beforeInvoke = ({ event }) => event.step === step && promise;
  return resolve;
}

async function messagesIn(QueueUrl) {
  const { Attributes } = await stack.sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ["All"] }));
  const counts = Object.entries(Attributes).filter(([name]) => name.startsWith("ApproximateNumberOfMessages"));
  return counts.reduce((sum, [, count]) => sum + Number(count), 0);
}

afterEach(() => {
  stack.functions.beforeInvoke = undefined;
});

describe("jobs at once", () => {
  it("are two, the rest wait their turn, and one that is aborted gives up its place", async () => {
    const release = hold("plan");
    await mapAll(Array(5).keys(), (n) => stack.put(`inbox/wide/${n}.txt`, shards(2)));
    // Until each of the three has asked again.
    const waits = () =>
      stack.invocations.flatMap(({ Records = [] }) => Records).filter(({ body }) => body.includes("wait"));
    await expect.poll(() => new Set(waits().map(({ body }) => JSON.parse(body).subject)).size, SLOWLY).toBe(3);
    expect(stack.machines.executions.size).toBe(2);
    const [aborted] = running();
    aborted.abort();
    await expect.poll(() => stack.machines.executions.size, SLOWLY).toBe(3);
    let most = 0;
    stack.functions.beforeInvoke = () => {
      most = Math.max(most, running().length);
    };
    release();
    await stack.settle();
    const records = await latestRecords(stack.bucket);
    expect(records.map(({ state }) => state).sort()).toEqual(["failed", ...Array(4).fill("succeeded")]);
    expect(records.find(({ state }) => state === "failed").id).toBe(JSON.parse(aborted.input).job.id);
    // A job that has its record may still be sending its notice.
    expect(most).toBeLessThanOrEqual(3);
    expect(stack.functions.load.throttled).toBe(0);
    // SQS counts a message as dead by how often it was received.
    expect(new Set(waits().map(({ attributes }) => attributes.ApproximateReceiveCount))).toEqual(new Set(["1"]));
  });
});

describe("a map without a setting", () => {
  /** How many shards are scored at once, if none ends until that many have begun and a moment has passed. */
  async function widthOf(name, expected) {
    const { promise, resolve } = Promise.withResolvers();
    let begun = 0;
    stack.functions.beforeInvoke = ({ event }) => event.step === "score" && ++begun && promise;
    await stack.put(`inbox/${name}.txt`, shards(7));
    await expect.poll(() => begun, SLOWLY).toBeGreaterThanOrEqual(expected);
    await setTimeout(500);
    const width = begun;
    expect((await stack.request("/v1/score", { text: "good" })).status).toBe(200);
    resolve();
    expect((await stack.lastJob(`inbox/${name}.txt`)).state).toBe("succeeded");
    return width;
  }

  it("widens with the account's quota, and is a new account's if Lambda will not tell it", async () => {
    const { functions, permissions } = stack;
    onTestFinished(() => {
      vi.restoreAllMocks();
      functions.quota = 10;
      functions.recycle();
    });
    functions.quota = 20;
    expect(await widthOf("raised", 5)).toBe(5);
    const require = permissions.require.bind(permissions);
    vi.spyOn(permissions, "require").mockImplementation((role, call) => {
      if (call.action === "lambda:GetAccountSettings") throw new Error("Denied by the organization.");
      require(role, call);
    });
    expect(await widthOf("untold", 3)).toBe(3);
  });
});

describe("a running job", () => {
  it("shows its step and its items, and a late report leaves its final record alone", async () => {
    const seen = [];
    stack.functions.beforeInvoke = async ({ event }) => {
      if (event.step === "score" || event.step === "join")
        seen.push((await readRecord(stack.bucket, event.state.job.id)).progress);
    };
    await stack.put("inbox/long.txt", shards(23));
    const job = await stack.lastJob("inbox/long.txt");
    expect([seen[0], seen.at(-1)]).toEqual([0, 23].map((done) => ({ step: "score", done, total: 23 })));
    const values = new Set(seen.map(({ done }) => done));
    expect(values.size).toBeGreaterThan(4);
    expect(values.size).toBeLessThanOrEqual(11);
    expect(job.progress).toBeUndefined();

    // This reporter read the record while the job ran.
    let stale = { bytes: Buffer.from(JSON.stringify({ id: job.id, progress: seen[0] })), tag: '"stale"' };
    const late = Object.create(stack.bucket);
    late.fetch = async (key) => {
      const found = stale ?? (await stack.bucket.fetch(key));
      stale = undefined;
      return found;
    };
    await reportItem(late, job, "score", 22, 23);
    await reportStep(stack.bucket, job, "join");
    expect(await readRecord(stack.bucket, job.id)).toEqual(job);
  });
});

describe("uploads to one corpus", () => {
  const file = (seed) => asTsv(inventPosts(100, seed, ["positive", "negative"]));

  it("share rebuilds, do not put one off, and keep one request on the queue", async () => {
    stack.functions.variables = { REBUILD_DELAY_SECONDS: "2" };
    stack.functions.recycle();
    const release = hold("publish");
    let files = 0;
    const upload = async () => {
      await stack.put(`corpora/stream/${++files}.tsv`, file(files));
      await setTimeout(300);
    };
    // The uploads never pause for as long as the delay.
    while (running().length === 0) await upload();
    const shared = files;
    for (let more = 0; more < 10; more++) await upload();
    await expect.poll(() => messagesIn(stack.template.outputs.UndertoneQueueUrl), { timeout: 5000 }).toBe(1);
    release();
    const jobs = await stack.jobs("corpora/stream/");
    expect(shared).toBeGreaterThan(3);
    expect(jobs.map(({ state }) => state)).toEqual(["succeeded", "succeeded"]);
    expect(jobs[1].counts.files).toBe(files);
  });
});

describe("the emulator", () => {
  it("throttles the eleventh function as Lambda does, and keeps no more than ten processes", async () => {
    const { functions, template } = stack;
    const { id } = template.all("Lambda::Function").find(({ id }) => id.includes("Dispatcher"));
    const calls = await Promise.allSettled(Array.from({ length: 12 }, () => functions.invoke(id, { Records: [] })));
    expect(calls.flatMap(({ reason }) => reason?.name ?? [])).toEqual(Array(2).fill("Lambda.TooManyRequestsException"));
    await expect.poll(() => functions.processes.size).toBe(10);
  });
});
