import middy from "@middy/core";
import { inTurn } from "../../lexicon-jobs/cloud/in-turn.ts";
import { mapWidth } from "../../lexicon-jobs/cloud/map-width.ts";
import { modelLoader } from "../../lexicon-jobs/cloud/model-loader.ts";
import { type JobServices, runStep, type StepEvent, type Steps } from "../../lexicon-jobs/cloud/run-step.ts";
import type { JobKind } from "../../lexicon-jobs/cloud/stages.ts";
import { readerLender } from "../../lexicon-jobs/lexicon/count.ts";
import { setting, shippedModelPath } from "./environment.ts";
import { logger, withoutText } from "./log.ts";
import { S3Bucket } from "./s3-bucket.ts";

export function openServices(): JobServices {
  const bucket = new S3Bucket(setting("BUCKET"));
  // Jobs that share a process would otherwise each load the model.
  const loadModel = inTurn(modelLoader(bucket, shippedModelPath));
  return { bucket, loadModel, shardBytes: Number(setting("SHARD_BYTES")), lendReader: readerLender() };
}

/** The state machine adds what Lambda says of the account, if it answers. */
type MachineEvent = StepEvent & { readonly state: { readonly account?: { readonly quota: number } } };

/** The handler that a job's state machine calls for each of its steps. A list of items comes with its map's width. */
export function stepHandler<Kind extends JobKind>(steps: Steps<Kind>): middy.MiddyfiedHandler<MachineEvent, object> {
  const services = openServices();
  return middy<MachineEvent, object>({ timeoutEarlyInMillis: 0 })
    .before(({ event }) => logger.info("Step", { step: event.step, job: event.state.job.id }))
    .onError((request) => {
      // Lambda logs whatever a handler throws.
      request.error = withoutText(request.error);
    })
    .handler(async (event) => {
      const result = await runStep(steps, services, event);
      if (!("key" in result)) return result;
      return { ...result, width: mapWidth(Number(setting("CONCURRENT_JOBS")), event.state.account?.quota) };
    });
}
