import { SFNClient, StartExecutionCommand } from "@aws-sdk/client-sfn";
import { PublishCommand, SNSClient } from "@aws-sdk/client-sns";
import { SQSClient } from "@aws-sdk/client-sqs";
import middy from "@middy/core";
import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import { ANNOTATE_STEPS } from "../../lexicon-jobs/cloud/annotate-steps.ts";
import { askAgain, type QueuedRequest, type Sender } from "../../lexicon-jobs/cloud/ask-again.ts";
import { NotYetReadable } from "../../lexicon-jobs/cloud/bucket.ts";
import { type Dispatcher, dispatch } from "../../lexicon-jobs/cloud/dispatch.ts";
import { Executions } from "../../lexicon-jobs/cloud/executions.ts";
import { type Job, type JobRecord, noticeOf, noticeSubjectOf } from "../../lexicon-jobs/cloud/job.ts";
import { runSmallJob } from "../../lexicon-jobs/cloud/small-job.ts";
import { DISPATCH_SECONDS, machineVariableOf } from "../../lexicon-jobs/cloud/stages.ts";
import { mapAll } from "../../lexicon-jobs/in-order.ts";
import { setting } from "../aws/environment.ts";
import { requestsIn, sendRequest } from "../aws/job-queue.ts";
import { logger, withoutText } from "../aws/log.ts";
import { openServices } from "../aws/step-handler.ts";
import { TIME_OUTS } from "../aws/time-outs.ts";

const DISPATCH_MILLISECONDS = DISPATCH_SECONDS * 1000;

const services = openServices();
const { bucket } = services;
const rebuildDelay = Number(setting("REBUILD_DELAY_SECONDS"));
const stepFunctions = new SFNClient(TIME_OUTS);
const topic = new SNSClient(TIME_OUTS);
const queue = new SQSClient({ ...TIME_OUTS, useQueueUrlAsEndpoint: false });

const send: Sender = (request, seconds) => sendRequest(queue, setting("QUEUE_URL"), request, seconds);

/** Under one name and input, starting is idempotent while the execution runs, and refused once it has ended. */
async function start(job: Job): Promise<boolean> {
  const stateMachineArn = setting(machineVariableOf(job.kind));
  try {
    await stepFunctions.send(
      new StartExecutionCommand({ stateMachineArn, name: job.id, input: JSON.stringify({ job }) }),
    );
    return true;
  } catch (error) {
    if ((error as Error).name === "ExecutionAlreadyExists") return false;
    throw error;
  }
}

function annotate(job: Job): Promise<JobRecord | undefined> {
  return runSmallJob<"annotate">(ANNOTATE_STEPS, services, job).catch((error) => {
    logger.warn("A small job goes to its state machine", { job: job.id, error: withoutText(error) });
    return undefined;
  });
}

async function notify(record: JobRecord): Promise<void> {
  const notice = { Subject: noticeSubjectOf(record.kind, record.state), Message: JSON.stringify(noticeOf(record)) };
  await topic.send(new PublishCommand({ TopicArn: setting("TOPIC_ARN"), ...notice }));
}

async function answer(dispatcher: Dispatcher, request: QueuedRequest, isRetry: boolean): Promise<void> {
  // The uploads that follow within the delay share this one's rebuild. They do not put it off.
  if (request.kind === "lexicon" && !request.wait && !request.force && rebuildDelay > 0)
    return askAgain(bucket, send, request, rebuildDelay);
  // The second half of the time is for finishing what has begun.
  if (Date.now() > dispatcher.deadline - DISPATCH_MILLISECONDS / 2) return askAgain(bucket, send, request);
  const again = await dispatch(dispatcher, request, isRetry).catch((error) => {
    if (error instanceof NotYetReadable) return request;
    throw error;
  });
  if (again) await askAgain(bucket, send, again);
}

export const handler = middy<SQSEvent, SQSBatchResponse>({ timeoutEarlyInMillis: 0 }).handler(async ({ Records }) => {
  const executions = new Executions(bucket, start, Number(setting("CONCURRENT_JOBS")));
  const dispatcher = { bucket, executions, deadline: Date.now() + DISPATCH_MILLISECONDS, annotate, notify };
  // The many files of one upload make one request.
  const answers = new Map<string, Promise<void>>();
  const answerOnce = (request: QueuedRequest, isRetry: boolean): Promise<void> => {
    const key = JSON.stringify([request, isRetry]);
    if (!answers.has(key)) answers.set(key, answer(dispatcher, request, isRetry));
    return answers.get(key) as Promise<void>;
  };
  const failures = await mapAll(Records, async ({ messageId, body, attributes }) => {
    try {
      await mapAll(requestsIn(body), (request) => answerOnce(request, attributes.ApproximateReceiveCount !== "1"));
      return [];
    } catch (error) {
      logger.error("A message failed", { messageId, error: withoutText(error) });
      return [{ itemIdentifier: messageId }];
    }
  });
  return { batchItemFailures: failures.flat() };
});
