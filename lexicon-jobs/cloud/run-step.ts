import { isInputError } from "../../shared/errors.ts";
import type { ReaderLender } from "../lexicon/count.ts";
import { getJson, putJson } from "../store.ts";
import { type Bucket, fetchJson, Superseded, update } from "./bucket.ts";
import { fingerprintOf, type Inputs, listInputs } from "./inputs.ts";
import {
  type Job,
  type JobRecord,
  noticeOf,
  type Outcome,
  type Refusal,
  readRecord,
  recordKey,
  scratchOf,
  writeRecord,
} from "./job.ts";
import type { ModelLoader } from "./model-loader.ts";
import { reportItem, reportStep } from "./progress.ts";
import { spellAsSettings } from "./spell-settings.ts";
import { type JobKind, type MapName, STAGES, STOPPED } from "./stages.ts";

/** What a worker has, whatever the job. */
export interface JobServices {
  readonly bucket: Bucket;
  readonly loadModel: ModelLoader;
  readonly shardBytes: number;
  readonly lendReader?: ReaderLender;
}

export interface StepContext extends JobServices {
  readonly job: Job;
  /** The job's own folder, for what one step hands to the next. */
  readonly scratch: string;
}

/** Any step may run twice, and must then write the same. */
export type Steps<Kind extends JobKind> = {
  readonly [Name in (typeof STAGES)[Kind][number]]: Name extends MapName
    ? (context: StepContext, item: never) => Promise<void>
    : (context: StepContext) => Promise<readonly object[] | Outcome>;
};

export interface StepEvent {
  readonly step: string;
  readonly state: {
    readonly job: Job;
    readonly item?: object;
    /** The item's place among its map's. */
    readonly position?: { readonly index: number; readonly total: number };
    /** The state machine's, for "finish". */
    readonly error?: { readonly Error?: string };
  };
}

/** Where a map finds its items. Lists go through the bucket, as a state's payload is small. */
export interface Work {
  readonly key?: string;
  readonly count: number;
}

export const inputsOf = ({ bucket, scratch }: StepContext): Promise<Inputs> =>
  getJson(bucket, `${scratch}/inputs.json`);

export const itemsOf = async (bucket: Bucket, { key }: Work): Promise<object[]> => (key ? getJson(bucket, key) : []);

/** Runs one step. Messages may quote users' text, so they go to the bucket and not to the state machine. */
export async function runStep<Kind extends JobKind>(
  steps: Steps<Kind>,
  services: JobServices,
  { step, state: { job, item, position, error } }: StepEvent,
): Promise<object> {
  const context = { ...services, job, scratch: scratchOf(job) };
  if (step === "begin") return begin(context);
  if (step === "finish") return finish(context, error?.Error);
  const { bucket, scratch } = context;
  const run = steps[step as keyof Steps<Kind>] as (context: StepContext, item?: object) => Promise<object | undefined>;
  try {
    if (!item) await reportStep(bucket, job, step);
    const result = await run(context, item);
    if (position) await reportItem(bucket, job, step, position.index, position.total);
    if (!Array.isArray(result)) {
      if (result) await putJson(bucket, `${scratch}/outcome.json`, result);
      return { count: 0 } satisfies Work;
    }
    if (result.length === 0) return { count: 0 } satisfies Work;
    const [key, stages] = [`${scratch}/after-${step}.json`, STAGES[job.kind] as readonly string[]];
    await putJson(bucket, key, result);
    await reportStep(bucket, job, stages[stages.indexOf(step) + 1], result.length);
    return { key, count: result.length } satisfies Work;
  } catch (thrown) {
    const outcome = outcomeOf(thrown, step);
    await putJson(bucket, `${scratch}/outcome.json`, outcome);
    throw outcome.isFault ? thrown : Object.assign(new Error(`See ${recordKey(job.id)}.`), { name: STOPPED });
  }
}

function outcomeOf(error: unknown, step: string): Outcome {
  if (error instanceof Superseded) return { state: "superseded", message: error.message };
  if (isInputError(error)) return { state: "failed", message: error.message };
  return { state: "failed", isFault: true, message: `The ${step} step failed: ${error}` };
}

async function begin({ bucket, job, scratch }: StepContext): Promise<Work> {
  const inputs = await listInputs(bucket, job);
  await putJson(bucket, `${scratch}/inputs.json`, inputs);
  const running = { ...job, state: "running", message: "Running.", fingerprint: fingerprintOf(job, inputs) } as const;
  // A worker outlives an execution that is stopped, and must not undo the record of that.
  await update<JobRecord>(bucket, recordKey(job.id), (record) => (record?.finished ? undefined : running));
  return { count: 0 };
}

/** Returns the notice for the topic. */
async function finish({ bucket, job, scratch }: StepContext, error = "no reason given"): Promise<object> {
  const died: Outcome = { state: "failed", isFault: true, message: `A worker died (${error}). See the execution.` };
  const { value: outcome = died } = await fetchJson<Outcome>(bucket, `${scratch}/outcome.json`);
  // A file fails the first job that meets it. Later ones only list it.
  const known = (job.previous && (await readRecord(bucket, job.previous))?.leftOut) || [];
  // A change of classes can give the same labelled file a new fault.
  const isKnown = ({ key, tag, reason }: Refusal): boolean =>
    known.some(
      (old) => old.key === key && old.tag === tag && (job.kind !== "retrain" || old.reason === spellAsSettings(reason)),
    );
  const refusal = outcome.leftOut?.find((each) => !isKnown(each));
  const record = {
    ...job,
    ...outcome,
    leftOut: outcome.leftOut ?? known,
    ...(refusal && { state: "failed" as const, message: `${refusal.reason} Without that file: ${outcome.message}` }),
    fingerprint: (await readRecord(bucket, job.id))?.fingerprint,
    finished: new Date().toISOString(),
  };
  await writeRecord(bucket, record);
  return noticeOf(record);
}
