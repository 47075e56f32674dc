import { InputError } from "../../shared/errors.ts";
import type { ByLabel } from "../../shared/labels.ts";
import { type Label, UNKNOWN_LABEL } from "../../shared/labels.ts";
import type { LanguageOption, Model } from "../../shared/model/model.ts";
import { asBuffer } from "../../shared/records/byte-streams.ts";
import { addFailures, describeFailures, type Failures, NO_FAILURES } from "../../shared/records/failures.ts";
import type { Layout } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import { ByteWriter } from "../../shared/records/write/byte-writer.ts";
import { scoreRecords } from "../score-records.ts";
import { annotationWriter, type Column } from "./annotation-writers.ts";
import { type OutputPlan, sourcesOf } from "./output-plan.ts";

export interface AnnotateTask extends LanguageOption {
  readonly chunk: Chunk;
  readonly layout: Layout;
  readonly plan: OutputPlan;
  /** What fills each of the plan's kept columns. By default they are matched by name. */
  readonly sources?: readonly number[];
}

/** Summaries add up, in order. */
export interface AnnotateSummary {
  /** The records that were scored, by label, in the order of the model's classes and then "unknown". */
  readonly scored: readonly number[];
  readonly failures: Failures;
}

export const NOTHING_ANNOTATED: AnnotateSummary = { scored: [], failures: NO_FAILURES };

export function addSummaries(earlier: AnnotateSummary, later: AnnotateSummary): AnnotateSummary {
  return {
    scored: later.scored.map((count, k) => count + (earlier.scored[k] ?? 0)),
    failures: addFailures(earlier.failures, later.failures),
  };
}

export const totalOf = ({ scored }: AnnotateSummary): number => scored.reduce((sum, count) => sum + count, 0);

/** Bad records fail a run only if there are no others. */
export function requireSomeRead(summary: AnnotateSummary): void {
  if (totalOf(summary) === 0 && summary.failures.count > 0) throw new InputError(describeFailures(summary.failures));
}

export function countsByAnswer({ scored }: AnnotateSummary, classes: readonly Label[]): ByLabel<number> {
  return Object.fromEntries([...classes, UNKNOWN_LABEL].map((answer, k) => [answer, scored[k] ?? 0]));
}

/** Writes one record for each one in the chunk: its result, or what is wrong with it. */
export function annotateChunk(
  model: Model,
  { chunk, layout, plan, language, sources = sourcesOf(plan, layout) }: AnnotateTask,
  out = new ByteWriter(),
): { output: Uint8Array | Column[]; summary: AnnotateSummary } {
  const bytes = asBuffer(chunk.bytes);
  const writer = annotationWriter(plan, layout, sources, model.data.classes, out.begin(plan, bytes));
  const scored = [...model.data.classes, UNKNOWN_LABEL].map(() => 0);
  const failures = scoreRecords(
    model,
    { ...chunk, bytes },
    layout,
    {
      result(record, verdict, _text, _tokens, details) {
        writer.result(record, verdict, details);
        scored[verdict.winner]++;
      },
      failure: (record, problem) =>
        writer.failure(record, `${layout.isConverted ? `Record ${record.number}` : `Line ${record.line}`}: ${problem}`),
    },
    language,
    plan.details,
  );
  return { output: writer.finish(), summary: { scored, failures } };
}
