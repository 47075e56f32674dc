import type { Model } from "../../shared/model/model.ts";
import { ByteWriter } from "../../shared/records/write/byte-writer.ts";
import { type AnnotateTask, annotateChunk } from "../annotate/annotate-chunk.ts";
import { type CountTask, countShard, type ReaderLender, readerLender } from "../lexicon/count.ts";
import { type PublishTask, publishTable } from "../lexicon/publish.ts";
import { type ReduceTask, reducePart } from "../lexicon/reduce.ts";
import type { DateReader, SummariseTask } from "../report/summarise-chunk.ts";
import { type DrawTask, drawFromChunk } from "../sample/draw.ts";
import { files } from "./file-store.ts";
import { release } from "./release.ts";

/** What one thread keeps from task to task. */
export interface ThreadState {
  model?: Model;
  out?: ByteWriter;
  lendReader?: ReaderLender;
  /** Made for the first task's settings, since a pool of threads serves one report. */
  dates?: DateReader;
}

/** The steps that a thread can run, on this machine's files. */
export const STEPS = {
  count: (task: CountTask, state: ThreadState) => {
    state.lendReader ??= readerLender();
    return countShard(files, task, state.model?.data.identifier, state.lendReader);
  },
  reduce: (task: ReduceTask) => reducePart(files, task),
  publish: (task: PublishTask) => publishTable(files, task),
  annotate: async (task: AnnotateTask, state: ThreadState) => {
    state.out ??= new ByteWriter();
    return annotateChunk(state.model as Model, task, state.out);
  },
  summarise: async (task: SummariseTask, state: ThreadState) => {
    // Loaded here, since the date library would slow the start of every other job.
    const { DateReader, summariseChunk } = await import("../report/summarise-chunk.ts");
    state.dates ??= new DateReader(task.settings);
    return summariseChunk(state.model as Model, task, state.dates);
  },
  draw: async (task: DrawTask, state: ThreadState) => drawFromChunk(state.model, task),
  ready: async (_task: null) => true,
} as const;

export type StepName = keyof typeof STEPS;
export type TaskOf<Name extends StepName> = Parameters<(typeof STEPS)[Name]>[0];
export type ResultOf<Name extends StepName> = Awaited<ReturnType<(typeof STEPS)[Name]>>;

/** A task's chunk is used up by it, so its memory can be handed to a worker, and freed afterwards. */
export const buffersOf = (task: TaskOf<StepName>): ArrayBuffer[] =>
  task && "chunk" in task ? ([task.chunk.bytes.buffer, task.chunk.lineEnds.buffer] as ArrayBuffer[]) : [];

export async function runStep<Name extends StepName>(
  name: Name,
  task: TaskOf<Name>,
  state: ThreadState,
): Promise<ResultOf<Name>> {
  const result = await STEPS[name](task as never, state);
  release(buffersOf(task));
  return result as ResultOf<Name>;
}
