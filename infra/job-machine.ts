import { Aws, Duration, Fn, Validations } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { Function as Lambda } from "aws-cdk-lib/aws-lambda";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { CallAwsService, LambdaInvoke, type LambdaInvokeProps, SnsPublish } from "aws-cdk-lib/aws-stepfunctions-tasks";
import { Construct } from "constructs";
import { NotYetReadable } from "../lexicon-jobs/cloud/bucket.ts";
import { FOLDERS } from "../lexicon-jobs/cloud/folders.ts";
import { noticeSubjectOf } from "../lexicon-jobs/cloud/job.ts";
import { isMap, type JobKind, type MapName, STAGES, STOPPED } from "../lexicon-jobs/cloud/stages.ts";
import { type Access, Handler, type HandlerProps, logGroupFor } from "./handler.ts";

/** For 20 minutes. S3 may answer 404 for a new object in a bucket's first 15. */
const WAIT_FOR_NEW_BUCKET = { interval: Duration.seconds(2), maxDelay: Duration.minutes(1), maxAttempts: 24 };

export const ACCESS: Record<JobKind, Access> = {
  lexicon: {
    read: ["corpora", "counts", "lexicons", "jobs", "scratch"],
    write: ["counts", "lexicons", "jobs", "scratch"],
    remove: ["counts", "lexicons"],
  },
  annotate: {
    read: ["inbox", "annotated", "models", "jobs", "scratch"],
    write: ["annotated", "parquet", "jobs", "scratch"],
    remove: ["parquet"],
  },
  retrain: {
    read: ["labelled", "protected", "lexicons", "models", "jobs", "scratch"],
    write: ["models", "jobs", "scratch"],
  },
};

export interface JobMachineProps extends Pick<HandlerProps, "bucket" | "shippedModel" | "settings"> {
  readonly kind: JobKind;
  readonly topic: ITopic;
}

/** The CDK's reader would grant the whole bucket. */
class ScratchReader extends sfn.S3JsonItemReader {
  override providePolicyStatements(): PolicyStatement[] {
    return [
      new PolicyStatement({ actions: ["s3:GetObject"], resources: [this.bucket.arnForObjects(`${FOLDERS.scratch}*`)] }),
    ];
  }
}

/** One kind of job: a function that runs its steps, and the state machine that calls it for each. */
export class JobMachine extends Construct {
  readonly kind: JobKind;
  readonly worker: Lambda;
  readonly machine: sfn.StateMachine;
  private readonly props: JobMachineProps;

  constructor(scope: Construct, id: string, props: JobMachineProps) {
    super(scope, id);
    const { kind, topic, ...shared } = props;
    const { settings } = props;
    this.kind = kind;
    this.props = props;
    this.worker = new Handler(this, "Worker", {
      ...shared,
      bundle: kind,
      access: ACCESS[kind],
      memorySize: kind === "retrain" ? settings.retrainMegabytes : settings.workerMegabytes,
      timeout: Duration.minutes(15),
      environment: { SHARD_BYTES: String(settings.shardBytes), CONCURRENT_JOBS: String(settings.concurrentJobs) },
    }).lambda;
    this.machine = new sfn.StateMachine(this, "Machine", {
      definitionBody: sfn.DefinitionBody.fromChainable(this.define()),
      timeout: Duration.hours(24),
      logs: {
        destination: logGroupFor(this, settings, this.logGroupName()),
        level: sfn.LogLevel.ALL,
        includeExecutionData: false,
      },
    });
    Validations.of(this.machine).acknowledge(
      {
        id: "AwsSolutions-SF2",
        reason: "The execution history already times every step, and a trace would add no more.",
      },
      {
        id: "AwsSolutions-IAM5",
        reason:
          "Log delivery and the account's settings take no resource. The rest are the scratch folder, the worker's versions and the machine's own executions.",
      },
    );
  }

  /**
   * Under any other prefix, each group adds to one policy of the account, which holds 5,120 characters.
   * The stack's id is new each time that it is created, so a group left behind cannot block a deploy.
   */
  private logGroupName(): string {
    const stackId = Fn.select(2, Fn.split("/", Aws.STACK_ID));
    return `/aws/vendedlogs/states/${Aws.STACK_NAME}/${this.kind}-${this.node.addr.slice(-8)}-${stackId}`;
  }

  /** Whatever fails, the job goes on to "finish", which records it. */
  private define(): sfn.IChainable {
    const finish = this.task("finish", { resultPath: "$.notice" });
    const notify = new SnsPublish(this, "notify", {
      topic: this.props.topic,
      subject: sfn.JsonPath.format(noticeSubjectOf(this.kind, "{}"), sfn.JsonPath.stringAt("$.notice.state")),
      message: sfn.TaskInput.fromJsonPathAt("$.notice"),
      resultPath: sfn.JsonPath.DISCARD,
    }).addRetry();
    const verdict = new sfn.Choice(this, "failed?")
      .when(
        sfn.Condition.stringEquals("$.notice.state", "failed"),
        new sfn.Fail(this, "failed", {
          error: "JobFailed",
          cause: `The job's record under ${FOLDERS.jobs} has the reason.`,
        }),
      )
      .otherwise(new sfn.Succeed(this, "done"));
    finish.next(notify).next(verdict);

    let next: sfn.IChainable = finish;
    for (const step of ["begin", ...STAGES[this.kind]].reverse()) {
      const state = isMap(step) ? this.map(step) : this.task(step, { resultPath: "$.work" });
      state.addCatch(finish, { resultPath: "$.error" }).next(next);
      next = isMap(step)
        ? new sfn.Choice(this, `any to ${step}?`)
            .when(sfn.Condition.numberGreaterThan("$.work.count", 0), state)
            .otherwise(next)
        : state;
    }
    return STAGES[this.kind].some(isMap) ? this.askQuota(next) : next;
  }

  /** Asked for each job, so that a raised quota needs no deploy. Without an answer, the job runs as on a new account. */
  private askQuota(next: sfn.IChainable): sfn.IChainable {
    return new CallAwsService(this, "ask quota", {
      service: "lambda",
      action: "getAccountSettings",
      iamAction: "lambda:GetAccountSettings",
      iamResources: ["*"],
      resultSelector: { "quota.$": "$.AccountLimit.UnreservedConcurrentExecutions" },
      resultPath: "$.account",
    })
      .addRetry({ maxAttempts: 1 })
      .addCatch(next, { resultPath: sfn.JsonPath.DISCARD })
      .next(next);
  }

  /** Retries are the items' own, since retrying a map would run all of them again. Only reading their list is not. */
  private map(step: MapName): sfn.DistributedMap {
    const { bucket, settings } = this.props;
    const maxConcurrency = settings.concurrency[step];
    return new sfn.DistributedMap(this, `${step} each`, {
      label: step,
      itemReader: new ScratchReader({ bucket, key: sfn.JsonPath.stringAt("$.work.key") }),
      itemSelector: {
        "job.$": "$.job",
        "item.$": "$$.Map.Item.Value",
        position: { "index.$": "$$.Map.Item.Index", "total.$": "$.work.count" },
      },
      ...(maxConcurrency ? { maxConcurrency } : { maxConcurrencyPath: "$.work.width" }),
      resultPath: sfn.JsonPath.DISCARD,
    })
      .itemProcessor(this.task(step, { outputPath: "$.count" }))
      .addRetry({ errors: ["States.ItemReaderFailed"], ...WAIT_FOR_NEW_BUCKET });
  }

  private task(step: string, paths: Pick<LambdaInvokeProps, "resultPath" | "outputPath">): sfn.TaskStateBase {
    const jitterStrategy = sfn.JitterType.FULL;
    return (
      new LambdaInvoke(this, step, {
        ...paths,
        lambdaFunction: this.worker,
        payload: sfn.TaskInput.fromObject({ step, "state.$": "$" }),
        payloadResponseOnly: true,
        retryOnServiceExceptions: false,
      })
        .addRetry({ errors: [STOPPED], maxAttempts: 0 })
        .addRetry({ errors: [new NotYetReadable().name], ...WAIT_FOR_NEW_BUCKET })
        // Steps queue here for the account's concurrency, for some hours if need be.
        .addRetry({
          errors: ["Lambda.TooManyRequestsException"],
          maxAttempts: 200,
          maxDelay: Duration.minutes(2),
          jitterStrategy,
        })
        .addRetry({ errors: [sfn.Errors.ALL], maxAttempts: 3, interval: Duration.seconds(2), jitterStrategy })
    );
  }
}
