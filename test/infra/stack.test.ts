import { readFileSync } from "node:fs";
import validateMachine from "asl-validator";
import { App, Stack } from "aws-cdk-lib";
import { Match, Template } from "aws-cdk-lib/assertions";
import { Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Queue } from "aws-cdk-lib/aws-sqs";
import { describe, expect, it } from "vitest";
import { offlineEnvironment } from "../../infra/emulator/offline.ts";
import { Template as Resolved } from "../../infra/emulator/template.ts";
import { addStack } from "../../infra/stack.ts";
import { mapWidth } from "../../lexicon-jobs/cloud/map-width.ts";
import { freshFolder } from "../support/files.ts";

Object.assign(process.env, offlineEnvironment());
const newApp = () => new App({ outdir: freshFolder(), context: { "aws:cdk:disable-asset-staging": true } });

describe("the stack", () => {
  const app = newApp();
  const template = Template.fromStack(addStack(app));
  const resolved = new Resolved(app.outdir, "");
  const all = (type) => resolved.all(type).map(({ properties }) => properties);

  it("has no finding of cdk-nag or of the CDK's own validation", () => {
    expect(JSON.parse(readFileSync(`${app.outdir}/validation-report.json`, "utf8")).pluginReports).toEqual([]);
  });

  it("does not synthesize with a resource that cdk-nag faults", () => {
    const faulty = newApp();
    new Queue(addStack(faulty), "WithoutDeadLetters");
    expect(() => faulty.synth()).toThrow(/AwsSolutions-SQS3/);
  });

  it("keeps a private, encrypted, versioned, TLS-only bucket", () => {
    template.hasResource("AWS::S3::Bucket", {
      DeletionPolicy: "RetainExceptOnCreate",
      UpdateReplacePolicy: "Retain",
      DependsOn: [Match.stringLikeRegexp("QueuePolicy")],
      Properties: {
        BucketEncryption: Match.anyValue(),
        PublicAccessBlockConfiguration: { BlockPublicPolicy: true, RestrictPublicBuckets: true },
        VersioningConfiguration: { Status: "Enabled" },
      },
    });
    expect(all("S3::BucketPolicy")[0].PolicyDocument.Statement).toMatchObject([
      { Effect: "Deny", Condition: { Bool: { "aws:SecureTransport": "false" } } },
    ]);
    const { Rules } = all("S3::Bucket")[0].LifecycleConfiguration;
    expect(Rules.filter((rule) => rule.ExpirationInDays).map((rule) => rule.Prefix)).toEqual(["scratch/"]);
    expect(Rules.find(({ Id }) => Id === "old-versions").NoncurrentVersionExpiration).toEqual({ NoncurrentDays: 30 });
  });

  it("keeps the bucket's logical id, since another would give an upgraded stack an empty bucket", () => {
    expect(resolved.all("S3::Bucket").map(({ id }) => id)).toEqual(["StorageBucket5CB7C8EA"]);
  });

  it("has no open route, throttles, and logs no path", () => {
    expect(all("ApiGatewayV2::Route").map((route) => route.AuthorizationType)).toEqual([
      "AWS_IAM",
      "AWS_IAM",
      "AWS_IAM",
    ]);
    const [stage] = all("ApiGatewayV2::Stage");
    expect(stage.DefaultRouteSettings).toEqual({ ThrottlingRateLimit: 100, ThrottlingBurstLimit: 200 });
    expect(stage.AccessLogSettings.Format).not.toMatch(/path/i);
  });

  it("grants objects by folder, and lets no role write where users do", () => {
    const statements = all("IAM::Policy").flatMap((policy) => policy.PolicyDocument.Statement);
    const resourcesOf = (pattern) =>
      statements.filter(({ Action }) => pattern.test(String(Action))).flatMap(({ Resource }) => Resource);
    // The patterns below would miss a wildcard in an action, and pass on no statements at all.
    expect(resourcesOf(/\*/)).toEqual([]);
    expect(resourcesOf(/s3:PutObject/)).toContain("arn:aws:s3:::undertone/annotated/*");
    for (const resource of resourcesOf(/s3:\w*Object/)) expect(resource).toMatch(/^arn:aws:s3:::undertone\/\w+\/\*$/);
    expect(resourcesOf(/s3:(Put|Delete)/).join()).not.toMatch(/corpora|labelled|inbox/);
    expect(all("IAM::Role").flatMap((role) => role.ManagedPolicyArns ?? [])).toEqual([]);
  });

  it("sets the queue up as Lambda asks", () => {
    const [mapping] = all("Lambda::EventSourceMapping");
    const { properties: dispatcher } = resolved.all("Lambda::Function").find(({ id }) => id === mapping.FunctionName);
    const queue = all("SQS::Queue").find(({ RedrivePolicy }) => RedrivePolicy);
    expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(
      6 * dispatcher.Timeout + mapping.MaximumBatchingWindowInSeconds,
    );
    expect(mapping.FunctionResponseTypes).toEqual(["ReportBatchItemFailures"]);
    expect(dispatcher.RecursiveLoop).toBe("Allow");
  });

  it("fits a new account's quotas, and expires its logs", () => {
    for (const lambda of all("Lambda::Function")) {
      expect(lambda).toMatchObject({
        Runtime: "nodejs24.x",
        Architectures: ["arm64"],
        LoggingConfig: { LogGroup: expect.any(String) },
      });
      expect(lambda.MemorySize).toBeLessThanOrEqual(3008);
      expect(lambda.ReservedConcurrentExecutions).toBeUndefined();
    }
    template.allResourcesProperties("AWS::Logs::LogGroup", { RetentionInDays: 30 });
  });

  it("has valid state machines, whose maps are bounded, never retried whole, and gather no results", () => {
    const definitions = all("StepFunctions::StateMachine").map((machine) => JSON.parse(machine.DefinitionString));
    for (const definition of definitions) expect(validateMachine(definition).errorsText()).toBe("");
    const maps = definitions.flatMap(({ States }) => Object.values(States)).filter(({ Type }) => Type === "Map");
    expect(maps.map(({ MaxConcurrencyPath, Retry, ResultPath }) => [MaxConcurrencyPath, Retry, ResultPath])).toEqual(
      Array(6).fill(["$.work.width", [expect.objectContaining({ ErrorEquals: ["States.ItemReaderFailed"] })], null]),
    );
  });

  const statesOf = ({ States }) =>
    Object.values(States).flatMap((state) => [state, ...(state.ItemProcessor ? statesOf(state.ItemProcessor) : [])]);
  const states = all("StepFunctions::StateMachine").flatMap((machine) =>
    statesOf(JSON.parse(machine.DefinitionString)),
  );

  it("waits out a new bucket's 15 minutes in every state that reads it", () => {
    const readers = states.filter(({ Type, Resource }) => Type === "Map" || Resource?.startsWith("arn:aws:lambda:"));
    expect(readers.length).toBeGreaterThan(20);
    for (const { Retry } of readers) {
      const retry = Retry.find(({ ErrorEquals }) => /NotYetReadable|ItemReaderFailed|ALL/.test(ErrorEquals));
      const { IntervalSeconds, BackoffRate = 2, MaxDelaySeconds = Infinity, MaxAttempts, JitterStrategy } = retry;
      const waits = Array.from({ length: MaxAttempts }, (_, n) =>
        Math.min(MaxDelaySeconds, IntervalSeconds * BackoffRate ** n),
      );
      expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(16 * 60);
      expect(JitterStrategy).toBeUndefined();
    }
  });

  it("leaves the scorer two of a new account's ten functions", () => {
    const [jobs] = all("Lambda::Function").flatMap(({ Environment }) => Environment.Variables.CONCURRENT_JOBS ?? []);
    const dispatchers = all("Lambda::EventSourceMapping")[0].ScalingConfig.MaximumConcurrency;
    expect(jobs * mapWidth(jobs, 10) + dispatchers).toBe(8);
  });

  it.each([
    [undefined, 2, 3],
    [5, 2, 1],
    [50, 2, 12],
    [1000, 2, 250],
    [1000, 10, 50],
    [100_000, 2, 1000],
  ])("with a quota of %s and %i jobs at once, makes maps %i wide", (quota, jobs, width) => {
    expect(mapWidth(jobs, quota)).toBe(width);
  });

  it("sends every alarm to the topic, and has a runbook entry for each", () => {
    const runbook = readFileSync("docs/runbook.md", "utf8");
    const alarms = all("CloudWatch::Alarm");
    expect(alarms).toHaveLength(runbook.match(/^### /gm).length);
    for (const { AlarmDescription, AlarmActions } of alarms) {
      expect(runbook).toContain(`### ${/See "(\w+)"/.exec(AlarmDescription)[1]}\n`);
      expect(AlarmActions).toEqual([resolved.outputs.UndertoneTopic]);
    }
  });
});

describe("alertEmail", () => {
  it("gets every alarm, and nothing that a job sends", () => {
    const app = newApp();
    Template.fromStack(addStack(app, { alertEmail: "team@example.com" }));
    const resolved = new Resolved(app.outdir, "");
    const all = (type) => resolved.all(type).map(({ properties }) => properties);
    const [{ TopicArn }, ...others] = all("SNS::Subscription");
    expect(others).toEqual([]);
    expect(JSON.stringify(all("IAM::Policy"))).toContain(resolved.outputs.UndertoneTopic);
    expect(JSON.stringify(all("IAM::Policy"))).not.toContain(TopicArn);
    const alarms = all("CloudWatch::Alarm");
    for (const { AlarmActions } of alarms) expect(AlarmActions).toEqual([resolved.outputs.UndertoneTopic, TopicArn]);
    const watched = alarms.flatMap(({ Metrics = [] }) => Metrics).map(({ MetricStat }) => MetricStat?.Metric);
    for (const { arn } of resolved.all("StepFunctions::StateMachine")) {
      const names = watched.filter((metric) => metric?.Dimensions[0].Value === arn).map(({ MetricName }) => MetricName);
      expect(names).toEqual(["ExecutionsFailed", "ExecutionsTimedOut", "ExecutionsAborted"]);
    }
  });
});

describe("undertone/cdk", async () => {
  const { Undertone } = await import("undertone/cdk");

  it("goes into another app, with settings", () => {
    const stack = new Stack(newApp(), "Mine");
    const undertone = new Undertone(stack, "Sentiment", {
      jwt: { issuer: "https://login.example.com", audience: ["undertone"] },
      schedule: { cron: "30 1 * * ? *", timeZone: "Europe/London" },
      concurrency: { count: 200 },
    });
    undertone.grantInvoke(new Role(stack, "Caller", { assumedBy: new ServicePrincipal("ecs-tasks.amazonaws.com") }));
    const template = Template.fromStack(stack);
    template.allResourcesProperties("AWS::ApiGatewayV2::Route", { AuthorizationType: "JWT" });
    template.hasResourceProperties("AWS::Scheduler::Schedule", {
      ScheduleExpression: "cron(30 1 * * ? *)",
      ScheduleExpressionTimezone: "Europe/London",
    });
    expect(JSON.stringify(template.toJSON())).toContain('MaxConcurrency\\":200');
    expect(JSON.stringify(template.findResources("AWS::IAM::Policy"))).toContain("execute-api:Invoke");
  });

  it("gives each state machine of two constructs a log group of its own under /aws/vendedlogs/", () => {
    const app = newApp();
    const stack = new Stack(app, "Undertone");
    for (const id of ["One", "Two"]) new Undertone(stack, id);
    Template.fromStack(stack);
    const resolved = new Resolved(app.outdir, "");
    const names = resolved.all("StepFunctions::StateMachine").map(({ properties: { LoggingConfiguration } }) => {
      const { LogGroupArn } = LoggingConfiguration.Destinations[0].CloudWatchLogsLogGroup;
      return resolved.all("Logs::LogGroup").find(({ arn }) => arn === LogGroupArn).properties.LogGroupName;
    });
    expect(new Set(names).size).toBe(6);
    // The emulator's stack has the id "local".
    for (const name of names) expect(name).toMatch(/^\/aws\/vendedlogs\/states\/Undertone\/[\w-]+-local$/);
  });

  it.each([
    [{ schedule: { cron: "0 3 * * *" } }, "six fields"],
    [{ schedule: { timeZone: "Mars" } }, "Europe/London"],
    [{ concurrency: { count: 0 } }, "concurrency.count"],
    [{ jtw: {} }, "jtw"],
  ])("refuses %j", (props, message) => {
    expect(() => new Undertone(new Stack(newApp(), "Mine"), "Sentiment", props)).toThrow(message);
  });
});
