import { startLocalCloud } from "../infra/emulator/local-cloud.ts";
import { offlineEnvironment } from "../infra/emulator/offline.ts";
import { synthesize } from "../infra/emulator/synthesize.ts";
import { watchMemory } from "../infra/emulator/watch-memory.ts";
import { recentRecords } from "../lexicon-jobs/cloud/job.ts";
import { mapAll } from "../lexicon-jobs/in-order.ts";
import { dataLines } from "../scripts/data-folder.ts";
import { PRICES } from "./cloud-projection.ts";
import { report, scratch } from "./measure.ts";

const TWEETS_A_FILE = 100;
/** A function is taken to need twice the CPU time that it needs here, and to wait this long for each of its requests. */
const SECONDS_A_REQUEST = 0.02;

const nothing = (): typeof PRICES => ({
  invocations: 0,
  transitions: 0,
  writes: 0,
  reads: 0,
  sqs: 0,
  notices: 0,
  seconds: 0,
});
let used = nothing();

Object.assign(process.env, offlineEnvironment());
const cloud = await startLocalCloud(synthesize(scratch("cdk.out")), {
  onRequest({ method, url, headers, body }) {
    if (headers.authorization?.includes("Credential=local")) return;
    used.seconds += SECONDS_A_REQUEST;
    if (headers["x-amz-target"] || body?.TopicArn) return;
    // S3 charges a listing as a write.
    used[["GET", "HEAD"].includes(method) && !url.includes("list-type") ? "reads" : "writes"]++;
  },
});
cloud.machines.on("notice", () => used.notices++);
cloud.functions.on("usage", ({ event, cpuSeconds }) => {
  used.invocations++;
  used.seconds += 2 * cpuSeconds;
  // Each message is sent, received and deleted.
  used.sqs += 3 * (event.Records?.length ?? 0);
});

const tweets = dataLines("corpora/general-2017.txt.gz");
let uploaded = 0;
function upload(): Promise<void> {
  const lines = tweets.slice(uploaded * TWEETS_A_FILE, ++uploaded * TWEETS_A_FILE);
  return cloud.bucket.put(`inbox/${uploaded}.txt`, Buffer.from(`${lines.join("\n")}\n`));
}

async function measure(title: string, files: number, atOnce: number): Promise<void> {
  [used, cloud.machines.transitions] = [nothing(), 0];
  const stop = watchMemory(cloud.functions);
  for (let done = 0; done < files; done += atOnce) {
    await mapAll(Array(atOnce).keys(), upload);
    await cloud.settle();
  }
  const { processes, megabytes } = stop();
  used.transitions = cloud.machines.transitions;
  const succeeded = (await recentRecords(cloud.bucket, files)).filter(({ state }) => state === "succeeded").length;
  if (succeeded < files) throw new Error(`Only ${succeeded} of ${files} jobs succeeded.`);
  const costs = (Object.keys(PRICES) as (keyof typeof PRICES)[]).map((name) => {
    const each = used[name] / files;
    return { name, each, dollars: each * PRICES[name] };
  });
  report(`${title}: at most ${processes} function processes and ${megabytes.toFixed(0)} MB in all`, [
    ...costs.map(({ name, each, dollars }) => [name, `${each.toFixed(2)} a file`, `$${dollars.toFixed(1)}`]),
    ["A million files", "", `$${costs.reduce((sum, { dollars }) => sum + dollars, 0).toFixed(0)}`],
  ]);
}

try {
  await measure("The first file, with cold starts", 1, 1);
  await measure("20 files, one at a time", 20, 1);
  await measure("200 files at once", 200, 200);
} finally {
  await cloud.close();
}
