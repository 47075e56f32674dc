import { isInputError } from "../shared/errors.ts";
import type { Model } from "../shared/model/model.ts";
import type { Batch } from "../shared/model/scoring/batch.ts";
import type { Details, Verdict } from "../shared/model/scoring/result.ts";
import { namesTarget } from "../shared/model/targets/target-opinions.ts";
import { addFailures, type Failures, NO_FAILURES, withFailure } from "../shared/records/failures.ts";
import type { Layout } from "../shared/records/layout.ts";
import type { Chunk } from "../shared/records/read/chunks.ts";
import { FileRecord } from "../shared/records/read/file-record.ts";
import { RecordReader } from "../shared/records/read/record-reader.ts";
import { ownTargetOf, targetOf } from "../shared/records/read/targets.ts";
import type { Tokens } from "../shared/text/tokens.ts";
import { type DetailSettings, detailOptionsOf } from "./detail-settings.ts";

export interface RecordDetails extends Details {
  /** Whether the first of `targets` is the record's own. */
  readonly hasOwnTarget: boolean;
}

/** The record and the verdict last only as long as the call. */
export interface ScoredRecords {
  /** `text` is the record's index among the texts of `tokens`. */
  result(record: FileRecord, verdict: Verdict, text: number, tokens: Tokens, details?: RecordDetails): void;
  failure?(record: FileRecord, problem: string): void;
}

/** Scores a chunk's records in batches, and hands each one on in order: with its verdict, or with what is wrong. */
export function scoreRecords(
  model: Model,
  chunk: Chunk,
  layout: Layout,
  scored: ScoredRecords,
  language?: string,
  asked?: DetailSettings,
): Failures {
  const reader = new RecordReader(layout, chunk);
  const records = [new FileRecord(layout)];
  let details: RecordDetails | undefined;
  const batch = model.batch(
    (verdict, text, tokens) => scored.result(records[text], verdict, text, tokens, details),
    language,
  );
  const addPlain = model.scoresPhrases ? addPhrase : addText;
  const options = asked && { ...detailOptionsOf(asked), language };
  // Details are scored by the same model, so each record that has them is a batch of its own.
  function addWithDetails(batch: Batch, record: FileRecord): string | undefined {
    const target = ownTargetOf(record);
    const problem =
      problemOf(() => {
        details = { ...model.detailsOf(record.text, { ...options, target }), hasOwnTarget: namesTarget(target) };
      }) ?? addPlain(batch, record);
    batch.flush();
    return problem;
  }
  const add = asked ? addWithDetails : addPlain;
  let failures = NO_FAILURES;
  batch.stage(reader.bytes);
  for (let record = records[0]; reader.next(record); record = records[batch.size]) {
    const problem = record.error ?? add(batch, record);
    if (batch.size === records.length) records.push(new FileRecord(layout));
    if (problem === undefined) continue;
    batch.flush();
    scored.failure?.(record, problem);
    failures = withFailure(failures, record.locate(problem));
  }
  batch.flush();
  return addFailures(failures, reader.skipped);
}

function addText(batch: Batch, record: FileRecord): undefined {
  batch.addBytes(record.textBytes, record.textStart, record.textEnd);
}

/** Returns what is wrong with the record's span, if anything. */
function addPhrase(batch: Batch, record: FileRecord): string | undefined {
  return problemOf(() => batch.add(record.text, targetOf(record)));
}

function problemOf(work: () => void): string | undefined {
  try {
    work();
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}
