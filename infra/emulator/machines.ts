import { EventEmitter } from "node:events";
import { StateMachine } from "aws-local-stepfunctions";
import type { Bucket } from "../../lexicon-jobs/cloud/bucket.ts";
import { getJson } from "../../lexicon-jobs/store.ts";
import type { Functions } from "./functions.ts";
import { namedError } from "./named-error.ts";
import type { Permissions } from "./permissions.ts";
import type { Json, Resource, Template } from "./template.ts";

export interface Execution {
  readonly input: string;
  status: "RUNNING" | "SUCCEEDED" | "FAILED" | "ABORTED";
  abort(): void;
}

const PAYLOAD_BYTES = 256 * 1024;
const DAY_SECONDS = 24 * 60 * 60;
const MAP_FIELDS = [
  "Type",
  "Label",
  "ItemReader",
  "ItemSelector",
  "ItemProcessor",
  "MaxConcurrency",
  "MaxConcurrencyPath",
  "ResultPath",
  "Retry",
  "Catch",
  "Next",
];

function withinLimit(payload: Json): Json {
  if (Buffer.byteLength(JSON.stringify(payload ?? null)) <= PAYLOAD_BYTES) return payload;
  throw namedError("States.DataLimitExceeded", "A payload is over 256 KiB.", { isRetryable: false });
}

/**
 * Runs the template's state machines on aws-local-stepfunctions. That has no Distributed Map, so each one becomes
 * a task that reads the items and runs a child execution for each. What is not implemented is an error.
 */
export class Machines extends EventEmitter<{ notice: [{ TopicArn: string; Subject: string; Message: Json }] }> {
  readonly executions = new Map<string, Execution>();
  /** As AWS bills them: each state that is entered, each retry, and each execution's end. */
  transitions = 0;
  private readonly machines: Resource[];
  private readonly functions: Functions;
  private readonly permissions: Permissions;
  private readonly bucket: Bucket;

  constructor(template: Template, functions: Functions, permissions: Permissions, bucket: Bucket) {
    super();
    this.machines = template.all("StepFunctions::StateMachine");
    this.functions = functions;
    this.permissions = permissions;
    this.bucket = bucket;
  }

  /** False where AWS answers ExecutionAlreadyExists. */
  start({ stateMachineArn, name, input }: { stateMachineArn: string; name: string; input: string }): boolean {
    if (!/^[\w-]{1,80}$/.test(name)) throw new Error(`${name} is not a name for an execution.`);
    const known = this.executions.get(name);
    if (known) return known.status === "RUNNING" && known.input === input;
    const machine = this.machines.find(({ arn }) => arn === stateMachineArn) as Resource;
    const { result, abort } = this.compile(machine, JSON.parse(machine.properties.DefinitionString))(JSON.parse(input));
    const execution: Execution = { input, status: "RUNNING", abort };
    this.executions.set(name, execution);
    result.then(
      () => (execution.status = "SUCCEEDED"),
      (error) => (execution.status = error.name === "ExecutionAbortedError" ? "ABORTED" : "FAILED"),
    );
    return true;
  }

  private compile(
    machine: Resource,
    { ProcessorConfig, ...definition }: Json,
  ): (input: Json) => ReturnType<StateMachine["run"]> {
    const States = { ...definition.States };
    const taskResourceLocalHandlers: Record<string, (input: Json) => Promise<Json>> = {};
    for (const [name, state] of Object.entries<Json>(definition.States)) {
      if (state.Type !== "Task" && state.Type !== "Map") continue;
      const run = state.Type === "Map" ? this.mapOf(machine, state) : this.taskOf(machine, state);
      taskResourceLocalHandlers[name] = async (input) => withinLimit(await run(withinLimit(input)));
      // The library gives a task one minute unless told otherwise, where AWS sets no limit that a job could reach.
      const TimeoutSeconds = state.TimeoutSeconds ?? DAY_SECONDS;
      States[name] = { ...state, TimeoutSeconds };
      if (state.Type !== "Map") continue;
      const { ItemReader, MaxConcurrency, MaxConcurrencyPath, ResultPath, Retry, Catch, Next } = state;
      const width = MaxConcurrencyPath ? { "width.$": MaxConcurrencyPath } : { width: MaxConcurrency };
      const Parameters = { ...ItemReader.Parameters, ...width, "input.$": "$" };
      States[name] = {
        Type: "Task",
        Resource: ItemReader.Resource,
        Parameters,
        ResultPath,
        Retry,
        Catch,
        Next,
        TimeoutSeconds,
      };
    }
    const local = new StateMachine({ ...definition, States }, { validationOptions: { noValidate: true } });
    return (input) => {
      const run = local.run(input, { overrides: { taskResourceLocalHandlers } });
      void this.count(run.eventLogs);
      return run;
    };
  }

  private async count(events: AsyncIterable<{ type: string }>): Promise<void> {
    for await (const { type } of events) if (type === "StateEntered" || type === "StateRetried") this.transitions++;
    this.transitions++;
  }

  private taskOf({ properties: { RoleArn } }: Resource, { Resource }: Json): (input: Json) => Promise<Json> {
    if (Resource.startsWith("arn:aws:lambda:")) {
      return (input) => {
        this.permissions.require(RoleArn, { action: "lambda:InvokeFunction", resource: Resource });
        return this.functions.invoke(Resource, input);
      };
    }
    if (Resource === "arn:aws:states:::aws-sdk:lambda:getAccountSettings") {
      return async () => {
        this.permissions.require(RoleArn, { action: "lambda:GetAccountSettings", resource: "*" });
        return { AccountLimit: { UnreservedConcurrentExecutions: this.functions.quota } };
      };
    }
    if (Resource !== "arn:aws:states:::sns:publish") throw new Error(`The emulator does not implement ${Resource}.`);
    return async (input) => {
      this.permissions.require(RoleArn, { action: "sns:Publish", resource: input.TopicArn });
      this.emit("notice", input);
      return {};
    };
  }

  private mapOf(machine: Resource, state: Json): (input: Json) => Promise<Json> {
    const { ItemReader, ItemProcessor, ItemSelector } = state;
    const isKnown =
      Object.keys(state).every((field) => MAP_FIELDS.includes(field)) &&
      ItemReader.Resource === "arn:aws:states:::s3:getObject" &&
      JSON.stringify(ItemReader.ReaderConfig) === '{"InputType":"JSON"}' &&
      ItemProcessor.ProcessorConfig.Mode === "DISTRIBUTED";
    if (!isKnown) throw new Error(`The emulator does not implement all of the map ${state.Label}.`);
    const selector = new StateMachine({
      StartAt: "select",
      States: { select: { Type: "Pass", Parameters: ItemSelector, End: true } },
    });
    const runChild = this.compile(machine, ItemProcessor);
    return async ({ Bucket, Key, width, input }) => {
      const { RoleArn } = machine.properties;
      this.permissions.require(RoleArn, { action: "s3:GetObject", resource: `arn:aws:s3:::${Bucket}/${Key}` });
      this.permissions.require(RoleArn, { action: "states:StartExecution", resource: machine.arn });
      const list = await getJson<Json[]>(this.bucket, Key).catch((error) => {
        throw namedError("States.ItemReaderFailed", error.message);
      });
      const items = list.entries();
      const results: Json[] = [];
      let hasFailed = false;
      const lane = async (): Promise<void> => {
        for (const [Index, Value] of items) {
          if (hasFailed) return;
          const selected = await selector.run(input, { context: { Map: { Item: { Index, Value } } } }).result;
          results[Index] = await runChild(selected).result.catch(() => (hasFailed = true));
        }
      };
      await Promise.all(Array.from({ length: width }, lane));
      if (hasFailed) throw namedError("States.ExceedToleratedFailureThreshold", "An item failed.");
      return results;
    };
  }
}
