import type { Model } from "../../shared/model/model.ts";
import { ByteWriter } from "../../shared/records/write/byte-writer.ts";
import { type AnnotateTask, annotateChunk } from "../annotate/annotate-chunk.ts";
import { type CountTask, countShard, type ReaderLender, readerLender } from "../lexicon/count.ts";
import { type PublishTask, publishTable } from "../lexicon/publish.ts";
import { type ReduceTask, reducePart } from "../lexicon/reduce.ts";
import type { DateReader, SummariseTask } from "../report/summarise-chunk.ts";
import { type DrawTask, drawFromChunk } from "../sample/draw.ts";
import { files } from "./file-store.ts";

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

export function runStep<Name extends StepName>(
  name: Name,
  task: TaskOf<Name>,
  state: ThreadState,
): Promise<ResultOf<Name>> {
  return STEPS[name](task as never, state) as Promise<ResultOf<Name>>;
}
