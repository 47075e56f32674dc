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
  const { targets, sentences } = asked ? detailOptionsOf(asked) : {};
  const termOf = model.scoresPhrases ? targetOf : () => undefined;
  let failures = NO_FAILURES;
  function fail(record: FileRecord, problem: string): void {
    scored.failure?.(record, problem);
    failures = withFailure(failures, record.locate(problem));
  }
  function takeWithDetails(verdict: Verdict, text: number, tokens: Tokens): void {
    const record = records[text];
    const target = ownTargetOf(record);
    let details: RecordDetails | undefined;
    const problem = problemOf(() => {
      const found = model.detailsOf(record.text, verdict, {
        targets,
        target,
        sentences,
        language,
        term: termOf(record),
      });
      details = Object.assign(found, { hasOwnTarget: namesTarget(target) });
    });
    if (problem === undefined) scored.result(record, verdict, text, tokens, details);
    else fail(record, problem);
  }
  const batch = asked
    ? model.batchForDetails(takeWithDetails, language)
    : model.batch((verdict, text, tokens) => scored.result(records[text], verdict, text, tokens), language);
  const add = model.scoresPhrases ? addPhrase : addText;
  batch.stage(reader.bytes);
  for (let record = records[0]; reader.next(record); record = records[batch.size]) {
    const problem = record.error ?? add(batch, record);
    if (batch.size === records.length) records.push(new FileRecord(layout));
    if (problem === undefined) continue;
    batch.flush();
    fail(record, problem);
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
