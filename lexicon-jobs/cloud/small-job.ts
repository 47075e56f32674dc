import { type Job, type JobRecord, readRecord, recordKey, scratchOf } from "./job.ts";
import { memoryView } from "./memory-view.ts";
import { inputsOf, itemsOf, type JobServices, runStep, type StepEvent, type Steps, type Work } from "./run-step.ts";
import { isMap, type JobKind, STAGES } from "./stages.ts";

const MOST_INPUT_BYTES = 2 ** 20;
/** It stops a small file that unpacks to a large one. */
const MOST_SCRATCH_BYTES = 16 * 2 ** 20;

/**
 * Runs all of a small job's steps in this process, with its scratch folder and its record in memory.
 * Returns the record to store. A job that is too large, or that fails or throws, is for the state machine to run anew.
 */
export async function runSmallJob<Kind extends JobKind>(
  steps: Steps<Kind>,
  { bucket: shared, loadModel, shardBytes }: JobServices,
  job: Job,
): Promise<JobRecord | undefined> {
  const scratch = scratchOf(job);
  const isHeld = (key: string): boolean => key.startsWith(scratch) || key === recordKey(job.id);
  const bucket = memoryView(shared, isHeld, MOST_SCRATCH_BYTES);
  const services = { bucket, loadModel, shardBytes: Math.min(shardBytes, MOST_INPUT_BYTES) };
  const run = (step: string, more?: Omit<StepEvent["state"], "job">): Promise<object> =>
    runStep(steps, services, { step, state: { job, ...more } });

  let work = (await run("begin")) as Work;
  const { files } = await inputsOf({ ...services, job, scratch });
  if (files.reduce((sum, { size }) => sum + size, 0) > services.shardBytes) return undefined;
  for (const step of STAGES[job.kind]) {
    if (isMap(step)) for (const item of await itemsOf(bucket, work)) await run(step, { item });
    else work = (await run(step)) as Work;
  }
  await run("finish");
  const record = await readRecord(bucket, job.id);
  return record?.state === "succeeded" ? record : undefined;
}
