import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter } from "node:events";
import { fileURLToPath } from "node:url";
import { NEW_ACCOUNT_QUOTA } from "../../lexicon-jobs/cloud/map-width.ts";
import { namedError } from "./named-error.ts";
import { roleIdOf } from "./permissions.ts";
import type { Json, Resource, Template } from "./template.ts";

export interface Invocation {
  readonly id: string;
  readonly event: Json;
  readonly process: ChildProcess;
}

export interface Usage extends Invocation {
  readonly cpuSeconds: number;
}

const PAYLOAD_BYTES = 6 * 2 ** 20;

/** The template's functions. Each runs its real bundle in child processes, with the template's environment. */
export class Functions extends EventEmitter<{ log: [string]; usage: [Usage] }> {
  /** Awaited before each invocation, so that a test can step in at an exact point. */
  beforeInvoke?: (invocation: Invocation) => unknown;
  /** Events of different pools never share a process. */
  poolOf: (event: Json) => string = () => "";
  /** They take the place of the template's, in processes that start later. */
  variables: Record<string, string> = {};
  /** How many may run at once. */
  quota = NEW_ACCOUNT_QUOTA;
  private readonly template: Template;
  private readonly resources: Resource[];
  private readonly environment: Record<string, string>;
  /** The longest idle first. */
  private readonly idle = new Map<ChildProcess, string>();
  private running = 0;
  readonly processes = new Set<ChildProcess>();
  /** The most invocations that ran at once, and how many were refused. */
  readonly load = { peak: 0, throttled: 0 };

  constructor(template: Template, environment: Record<string, string>) {
    super();
    this.template = template;
    this.resources = template.all("Lambda::Function");
    this.environment = environment;
  }

  async invoke(name: string, event: Json): Promise<Json> {
    const resource = this.resources.find(({ id, arn }) => id === name || arn === name) as Resource;
    if (Buffer.byteLength(JSON.stringify(event)) > PAYLOAD_BYTES)
      throw namedError("Lambda.RequestTooLargeException", resource.id);
    if (this.running >= this.quota) {
      this.load.throttled++;
      throw namedError("Lambda.TooManyRequestsException", "Rate Exceeded.");
    }
    this.load.peak = Math.max(this.load.peak, ++this.running);
    return this.run(resource, event).finally(() => this.running--);
  }

  private async run(resource: Resource, event: Json): Promise<Json> {
    const { id, properties } = resource;
    const pool = id + this.poolOf(event);
    const child = [...this.idle].findLast(([, own]) => own === pool)?.[0] ?? (await this.start(resource));
    this.idle.delete(child);
    const invocation = { id, event, process: child };
    await this.beforeInvoke?.(invocation);
    const timer = setTimeout(() => child.kill("SIGKILL"), properties.Timeout * 1000);
    child.send(event, () => {});
    const { result, error, ...usage } = await nextMessage(child).finally(() => clearTimeout(timer));
    this.idle.set(child, pool);
    this.emit("usage", { ...invocation, ...usage });
    if (error) throw namedError(error.name, error.message);
    return result;
  }

  /** The next invocation of every function is a cold start. */
  recycle(): void {
    for (const child of this.idle.keys()) child.kill();
    this.idle.clear();
  }

  close(): void {
    for (const child of this.processes) child.kill();
  }

  environmentOf({ id, properties }: Resource): Record<string, string> {
    const variables = Object.entries<string>(properties.Environment.Variables).map(([name, value]) => [
      name,
      value.replace(/^\/opt(?=\/)/, () => this.template.assetOf(properties.Layers[0])),
    ]);
    return {
      ...this.environment,
      ...Object.fromEntries(variables),
      ...this.variables,
      AWS_ACCESS_KEY_ID: roleIdOf(properties.Role),
      AWS_LAMBDA_FUNCTION_NAME: id,
    };
  }

  private async start(resource: Resource): Promise<ChildProcess> {
    // Idle processes make way, so that there are never more than the quota.
    for (const child of [...this.idle.keys()].slice(0, Math.max(0, this.running + this.idle.size - this.quota))) {
      this.idle.delete(child);
      child.kill();
    }
    const bundle = `${this.template.assetOf(resource.id)}/index.mjs`;
    const runtime = fileURLToPath(new URL("runtime.mjs", import.meta.url));
    const child = fork(runtime, [bundle], { env: this.environmentOf(resource), execArgv: [], silent: true });
    this.processes.add(child);
    child.on("exit", () => {
      this.processes.delete(child);
      this.idle.delete(child);
    });
    for (const stream of [child.stdout, child.stderr]) stream?.on("data", (text) => this.emit("log", String(text)));
    await nextMessage(child);
    return child;
  }
}

function nextMessage(child: ChildProcess): Promise<Json> {
  return new Promise((resolve, reject) => {
    const died = (): void => reject(namedError("Runtime.ExitError", "The function's process exited."));
    if (child.signalCode !== null || child.exitCode !== null) return died();
    child.once("exit", died).once("message", (message) => {
      child.off("exit", died);
      resolve(message);
    });
  });
}
