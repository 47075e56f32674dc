import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Piscina } from "piscina";
import { InputError } from "../../shared/errors.ts";
import type { Model } from "../../shared/model/model.ts";
import { mapInOrder } from "../in-order.ts";
import { packageFile } from "./package-file.ts";
import { buffersOf, type ResultOf, runStep, type StepName, type TaskOf, type ThreadState } from "./steps.ts";

/** More threads than this gain little, as one of them does all the reading and writing, and each costs memory. */
const DEFAULT_THREADS = Math.min(availableParallelism(), 8);

const LARGE_INPUT = 4_000_000;

/** A worker holds further tasks, so that it does not run dry while this thread is busy with one. */
const TASKS_PER_WORKER = 2;

/**
 * Runs steps on this thread and a pool of workers. This thread takes whatever the workers have no room for,
 * so work begins at once and a small job never waits for a worker to start.
 */
export class Threads {
  private readonly count: number;
  /** Whether the workers get every task. */
  private readonly delegates: boolean;
  private readonly state: ThreadState = {};
  private modelBytes?: Uint8Array;
  private pool?: Piscina;
  private started?: Promise<unknown>;
  private room = 0;
  private tasksSeen = 0;

  /**
   * Workers start at once if `inputBytes` is large, and else when a second task shows that there is work for them.
   * A long task on this thread would keep the workers waiting for their next. So with `hasLongTasks` and a large input,
   * there are `count` workers, and this thread only hands the tasks out.
   */
  constructor(count = DEFAULT_THREADS, inputBytes = 0, { hasLongTasks = false } = {}) {
    if (!Number.isInteger(count) || count < 1) throw new InputError(`Cannot use ${count} threads. Give 1 or more.`);
    this.count = count;
    this.delegates = hasLongTasks && count > 1 && inputBytes > LARGE_INPUT;
    if (inputBytes > LARGE_INPUT) this.startPool();
  }

  /** Sets the model that the steps get. */
  use(model: Model): void {
    this.state.model = model;
    this.modelBytes = model.bytes;
    if (this.count === 1 || model.bytes.buffer instanceof SharedArrayBuffer) return;
    this.modelBytes = new Uint8Array(new SharedArrayBuffer(model.bytes.length));
    this.modelBytes.set(model.bytes);
  }

  /** The results, in the order of the tasks. */
  async *map<Name extends StepName>(
    name: Name,
    tasks: Iterable<TaskOf<Name>> | AsyncIterable<TaskOf<Name>>,
  ): AsyncGenerator<ResultOf<Name>> {
    const started = this.start(name, tasks);
    yield* mapInOrder(started, 6 * TASKS_PER_WORKER * this.count, ({ result }) => result);
  }

  async close(): Promise<void> {
    // Node 20 can abort if a worker is ended while it loads its modules.
    await this.started;
    await this.pool?.destroy();
  }

  private async *start<Name extends StepName>(
    name: Name,
    tasks: Iterable<TaskOf<Name>> | AsyncIterable<TaskOf<Name>>,
  ): AsyncGenerator<{ result: Promise<ResultOf<Name>> }> {
    for await (const task of tasks) {
      if (++this.tasksSeen === 2) this.startPool();
      // Lets the workers' answers in.
      if (this.pool) await setImmediate();
      if (this.delegates) await this.started;
      if (this.room > 0) yield { result: this.runOnWorker(name, task) };
      else yield { result: Promise.resolve(await runStep(name, task, this.state)) };
    }
  }

  private startPool(): void {
    if (this.count === 1 || this.pool) return;
    const filename = packageFile("#worker");
    const { Piscina }: typeof import("piscina") = createRequire(import.meta.url)("piscina");
    const workers = this.delegates ? this.count : this.count - 1;
    this.pool = new Piscina({
      filename,
      minThreads: workers,
      maxThreads: workers,
      concurrentTasksPerWorker: this.delegates ? 1 : TASKS_PER_WORKER,
      // A worker that sleeps on a lock between tasks would stall the file reads of those it still holds.
      atomics: "disabled",
      recordTiming: false,
    });
    const { pool } = this;
    const answers = Array.from({ length: this.delegates ? workers : 1 }, () => pool.run({ name: "ready" }));
    // If the workers fail to start, this thread does all the work.
    this.started = Promise.all(answers).then(
      () => (this.room = this.delegates ? Infinity : workers * TASKS_PER_WORKER),
      () => {},
    );
  }

  private async runOnWorker<Name extends StepName>(name: Name, task: TaskOf<Name>): Promise<ResultOf<Name>> {
    this.room--;
    const assignment = { name, task, modelBytes: this.modelBytes };
    const { result, refusal } = await (this.pool as Piscina).run(assignment, { transferList: buffersOf(task) });
    this.room++;
    if (refusal) throw new InputError(refusal);
    return result;
  }
}
