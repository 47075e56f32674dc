import { Duration, TimeZone } from "aws-cdk-lib";
import { RecursiveLoop } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import { Schedule, ScheduleExpression, ScheduleTargetInput } from "aws-cdk-lib/aws-scheduler";
import { SqsSendMessage } from "aws-cdk-lib/aws-scheduler-targets";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { RETRAIN } from "../lexicon-jobs/cloud/job.ts";
import { DISPATCHERS } from "../lexicon-jobs/cloud/map-width.ts";
import { DISPATCH_SECONDS, machineVariableOf } from "../lexicon-jobs/cloud/stages.ts";
import { Handler, type ShippedModel } from "./handler.ts";
import { ACCESS, type JobMachine } from "./job-machine.ts";
import type { Settings } from "./settings.ts";
import type { Storage } from "./storage.ts";

export interface DispatcherProps {
  readonly storage: Storage;
  readonly jobs: readonly JobMachine[];
  readonly topic: ITopic;
  readonly shippedModel: ShippedModel;
  readonly settings: Settings;
}

/** Turns the queue's messages into jobs, and annotates small files itself. The nightly schedule is one more sender to that queue. */
export class Dispatcher extends Construct {
  constructor(scope: Construct, id: string, { storage, jobs, topic, shippedModel, settings }: DispatcherProps) {
    super(scope, id);
    const { bucket, queue } = storage;
    const { lambda } = new Handler(this, "Handler", {
      bundle: "dispatcher",
      bucket,
      settings,
      shippedModel,
      access: { ...ACCESS.annotate, read: [...ACCESS.annotate.read, "corpora", "lexicons"] },
      memorySize: settings.workerMegabytes,
      timeout: Duration.seconds(DISPATCH_SECONDS),
      environment: {
        QUEUE_URL: queue.queueUrl,
        TOPIC_ARN: topic.topicArn,
        SHARD_BYTES: String(settings.shardBytes),
        CONCURRENT_JOBS: String(settings.concurrentJobs),
        REBUILD_DELAY_SECONDS: String(settings.rebuildDelaySeconds),
      },
      // It puts a request back while it has to wait. Lambda would drop that as a loop at the 16th round.
      recursiveLoop: RecursiveLoop.ALLOW,
      events: [
        new SqsEventSource(queue, {
          batchSize: 100,
          maxBatchingWindow: Duration.seconds(2),
          maxConcurrency: DISPATCHERS,
          reportBatchItemFailures: true,
        }),
      ],
    });
    queue.grantSendMessages(lambda);
    topic.grantPublish(lambda);
    for (const { kind, machine } of jobs) {
      machine.grantStartExecution(lambda);
      lambda.addEnvironment(machineVariableOf(kind), machine.stateMachineArn);
    }

    const { cron, timeZone } = settings.schedule;
    new Schedule(this, "Nightly", {
      schedule: ScheduleExpression.expression(`cron(${cron})`, TimeZone.of(timeZone)),
      target: new SqsSendMessage(queue, { input: ScheduleTargetInput.fromObject(RETRAIN) }),
    });
  }
}
