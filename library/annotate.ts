import {
  type AnnotateTask,
  addSummaries,
  countsByAnswer,
  NOTHING_ANNOTATED,
  requireSomeRead,
  totalOf,
} from "../lexicon-jobs/annotate/annotate-chunk.ts";
import { type Column, headerOf } from "../lexicon-jobs/annotate/annotation-writers.ts";
import { type OutputFormat, type OutputPlan, planOutput, sourcesOf } from "../lexicon-jobs/annotate/output-plan.ts";
import { type JobDetailOptions, planDetails } from "../lexicon-jobs/detail-settings.ts";
import { files, nameOf, totalSize } from "../lexicon-jobs/local/file-store.ts";
import { Threads } from "../lexicon-jobs/local/threads.ts";
import { InputError } from "../shared/errors.ts";
import type { ByLabel } from "../shared/labels.ts";
import { checkLanguage } from "../shared/languages/codes.ts";
import type { LanguageOption } from "../shared/model/model.ts";
import type { Progress } from "../shared/progress.ts";
import type { ByteStream } from "../shared/records/byte-streams.ts";
import type { Failures } from "../shared/records/failures.ts";
import { formatOfName, type Layout, type ReadOptions } from "../shared/records/layout.ts";
import type { RecordStream } from "../shared/records/open-records.ts";
import type { WriteOptions } from "../shared/records/write/byte-writer.ts";
import { type Output, protectFromEmptyResult, protectInputs, writeOutput } from "./files/outputs.ts";
import { chunksOf, openFile } from "./files/record-files.ts";
import { loadModel, type ModelSource } from "./load-model.ts";

export interface AnnotateOptions extends ReadOptions, WriteOptions, LanguageOption, JobDetailOptions {
  /** By default the shipped one. */
  readonly model?: ModelSource;
  readonly threads?: number;
  readonly onProgress?: Progress;
}

export interface AnnotateReport {
  readonly scored: ByLabel<number>;
  readonly failures: Failures;
}

/**
 * Scores every post of the input files, in order. A path as `output` gets the format of its extension
 * and appears whole or not at all; a stream gets JSON Lines and is left open. It fails if no record can be read.
 */
export async function annotate(
  inputs: readonly string[],
  output: Output,
  options: AnnotateOptions = {},
): Promise<AnnotateReport> {
  const format = typeof output === "string" ? outputFormatOf(output) : "jsonl";
  await protectInputs(output, inputs);
  const threads = new Threads(options.threads, await totalSize(inputs));
  try {
    return await annotateOn(threads, inputs, output, format, options);
  } finally {
    await threads.close();
  }
}

async function annotateOn(
  threads: Threads,
  inputs: readonly string[],
  output: Output,
  format: OutputFormat,
  options: AnnotateOptions,
): Promise<AnnotateReport> {
  const language = options.language === undefined ? undefined : checkLanguage(options.language);
  const model = await loadModel(options.model);
  const details = planDetails(model, options);
  threads.use(model);
  const sources: Source[] = [];
  for (const input of inputs) sources.push(await inspect(input, options, inputs.length === 1));
  const { classes } = model.data;
  const layouts = sources.map(({ layout }) => layout);
  const plan = planOutput(format, layouts, classes, options, details);

  let summary = NOTHING_ANNOTATED;
  async function* annotated(): AsyncGenerator<Uint8Array | Column[]> {
    if (format !== "parquet") yield headerOf(plan);
    for await (const result of threads.map("annotate", tasksOf(sources, plan, language))) {
      summary = addSummaries(summary, result.summary);
      options.onProgress?.(`${totalOf(summary)} posts scored`);
      yield result.output;
    }
    requireSomeRead(summary);
    await protectFromEmptyResult(output, totalOf(summary), `There are no posts in ${inputs.map(nameOf).join(", ")}.`);
  }
  const content =
    format === "parquet"
      ? (await import("../lexicon-jobs/annotate/parquet-output.ts")).toParquet(
          plan,
          annotated() as AsyncIterable<Column[]>,
        )
      : (annotated() as ByteStream);
  const closeAll = (): Promise<unknown> => Promise.all(sources.map(({ close }) => close?.()));
  await writeOutput(output, content, { ownsPieces: format !== "parquet" }).finally(closeAll);
  return { scored: countsByAnswer(summary, classes), failures: summary.failures };
}

function outputFormatOf(path: string): OutputFormat {
  if (/\.parquet$/i.test(path)) return "parquet";
  const format = formatOfName(path);
  if (format && format !== "text") return format;
  throw new InputError(
    `Cannot tell a format from the name ${path}. End it in .jsonl, .csv or .tsv, and .gz if you like, or in .parquet.`,
  );
}

interface Source {
  readonly layout: Layout;
  open(): Promise<RecordStream>;
  /** For one that was left open. */
  close?(): Promise<unknown>;
}

/** Every input is checked before any work. One of several files is then closed, since there may be thousands. */
async function inspect(path: string, options: ReadOptions, isAlone: boolean): Promise<Source> {
  const records = await openFile(path, options);
  if (isAlone || (await files.size(path)) === undefined) return { ...records, open: async () => records };
  await records.close();
  return { layout: records.layout, open: () => openFile(path, { ...options, onNote: undefined }) };
}

async function* tasksOf(sources: readonly Source[], plan: OutputPlan, language?: string): AsyncGenerator<AnnotateTask> {
  for await (const { chunk, layout } of chunksOf(sources, ({ open }) => open()))
    yield { chunk, layout, plan, language, sources: sourcesOf(plan, layout) };
}
