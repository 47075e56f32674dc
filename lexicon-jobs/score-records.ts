import { isInputError } from "../shared/errors.ts";
import type { Model } from "../shared/model/model.ts";
import type { Batch } from "../shared/model/scoring/batch.ts";
import type { Verdict } from "../shared/model/scoring/result.ts";
import { addFailures, type Failures, NO_FAILURES, withFailure } from "../shared/records/failures.ts";
import type { Layout } from "../shared/records/layout.ts";
import type { Chunk } from "../shared/records/read/chunks.ts";
import { FileRecord } from "../shared/records/read/file-record.ts";
import { RecordReader } from "../shared/records/read/record-reader.ts";
import { targetOf } from "../shared/records/read/targets.ts";
import type { Tokens } from "../shared/text/tokens.ts";

/** The record and the verdict last only as long as the call. */
export interface ScoredRecords {
  /** `text` is the record's index among the texts of `tokens`. */
  result(record: FileRecord, verdict: Verdict, text: number, tokens: Tokens): void;
  failure?(record: FileRecord, problem: string): void;
}

/** Scores a chunk's records in batches, and hands each one on in order: with its verdict, or with what is wrong. */
export function scoreRecords(
  model: Model,
  chunk: Chunk,
  layout: Layout,
  scored: ScoredRecords,
  language?: string,
): Failures {
  const reader = new RecordReader(layout, chunk);
  const records = [new FileRecord(layout)];
  const batch = model.batch((verdict, text, tokens) => scored.result(records[text], verdict, text, tokens), language);
  const add = model.scoresPhrases ? addPhrase : addText;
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
  try {
    batch.add(record.text, targetOf(record));
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}
