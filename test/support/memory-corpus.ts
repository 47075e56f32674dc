import { createHash } from "node:crypto";
import { newJob, readRecord } from "../../lexicon-jobs/cloud/job.ts";
import { LEXICON_STEPS } from "../../lexicon-jobs/cloud/lexicon-steps.ts";
import { runStep } from "../../lexicon-jobs/cloud/run-step.ts";
import { isMap, STAGES } from "../../lexicon-jobs/cloud/stages.ts";
import { collect } from "../../lexicon-jobs/in-order.ts";
import { readerLender } from "../../lexicon-jobs/lexicon/count.ts";
import { getJson } from "../../lexicon-jobs/store.ts";

const lendReader = readerLender();

/** One corpus in a bucket of its own, whose jobs run in this process. `onRequest` hears of each request that S3 would get. */
export function memoryCorpus(objects = new Map(), shardBytes = 20_000) {
  const request = (...details) => corpus.onRequest?.(...details);
  const store = (key, bytes) => {
    const tag = createHash("md5").update(bytes).digest("hex");
    objects.set(key, { bytes: Buffer.from(bytes), entry: { key, size: bytes.length, tag, modified: "" } });
  };
  const keys = (prefix) => [...objects.keys()].filter((key) => key.startsWith(prefix)).sort();
  const bucket = {
    async *read(key, range) {
      const bytes = objects.get(key).bytes.subarray(range?.start, range?.end);
      await request("GET", key, bytes.length);
      yield bytes;
    },
    async fetch(key) {
      const found = objects.get(key);
      await request("GET", key, found?.bytes.length ?? 0);
      return found && { bytes: found.bytes, tag: found.entry.tag };
    },
    async put(key, body) {
      const bytes = body instanceof Uint8Array ? body : Buffer.concat(await collect(body));
      await request("PUT", key, bytes.length);
      store(key, bytes);
    },
    async swap(key, bytes, tag) {
      await request("PUT", key, bytes.length);
      if (objects.get(key)?.entry.tag !== tag) return false;
      store(key, bytes);
      return true;
    },
    async list(prefix) {
      const found = keys(prefix);
      for (let at = 0; at === 0 || at < found.length; at += 1000) await request("LIST", prefix, 0);
      return found.map((key) => objects.get(key).entry);
    },
    async remove(unwanted) {
      for (let at = 0; at < unwanted.length; at += 1000) await request("DELETE", unwanted[at], 0);
      for (const key of unwanted) objects.delete(key);
    },
    size: async (key) => objects.get(key).bytes.length,
    pinned: () => bucket,
  };
  const services = { lendReader, bucket, shardBytes };
  let previous: string;

  const corpus = {
    objects,
    bucket,
    keys,
    put: (name, text) => store(`corpora/c/${name}`, Buffer.from(text)),
    remove: (name) => objects.delete(`corpora/c/${name}`),
    files: () => keys("corpora/c/").map((key) => [key.slice("corpora/c/".length), objects.get(key).bytes]),

    /** Runs a job as the state machine does, and returns its record. `invoke` may repeat a step, or give it up. */
    async build({ invoke = (run) => run(), ...options } = {}) {
      // Ids go by the millisecond.
      await new Promise((resolve) => setTimeout(resolve, 2));
      const job = newJob({ kind: "lexicon", subject: "corpora/c/", ...options }, previous);
      previous = job.id;
      const call = (step, item) => invoke(() => runStep(LEXICON_STEPS, services, { step, state: { job, item } }), step);
      let work = { key: "", count: 0 };
      for (const step of ["begin", ...STAGES.lexicon, "finish"]) {
        if (!isMap(step)) work = await call(step);
        else if (work.count > 0) for (const item of await getJson(bucket, work.key)) await call(step, item);
      }
      return readRecord(bucket, job.id);
    },

    lexicon() {
      const { folder } = JSON.parse(objects.get("lexicons/c/current.json").bytes);
      return Object.fromEntries(keys(folder).map((key) => [key.slice(folder.length), String(objects.get(key).bytes)]));
    },
  };
  return corpus;
}
