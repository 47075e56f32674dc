import { newJob, RETRAIN, readRecord } from "../../lexicon-jobs/cloud/job.ts";
import { modelLoader } from "../../lexicon-jobs/cloud/model-loader.ts";
import { readServing } from "../../lexicon-jobs/cloud/model-versions.ts";
import { RETRAIN_STEPS } from "../../lexicon-jobs/cloud/retrain-steps.ts";
import { runStep } from "../../lexicon-jobs/cloud/run-step.ts";
import { STOPPED } from "../../lexicon-jobs/cloud/stages.ts";
import { bucket, objects } from "../support/mock-bucket.ts";

export const services = { bucket, loadModel: modelLoader(bucket, () => "models/english.model") };
export const put = (key, content) => objects.set(key, Buffer.from(content));
export const servingId = async () => (await readServing(bucket)).id;

/** The record of a night on the mock bucket. */
export async function runNight(previous) {
  const job = newJob(RETRAIN, previous?.id);
  for (const step of ["begin", "train", "finish"]) {
    await runStep(RETRAIN_STEPS, services, { step, state: { job } }).catch((error) => {
      if (error.name !== STOPPED) throw error;
    });
  }
  return readRecord(bucket, job.id);
}
