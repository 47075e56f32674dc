import { isInputError } from "../shared/errors.ts";
import type { Model } from "../shared/model/model.ts";
import type { Verdict } from "../shared/model/result.ts";
import { addFailures, type Failures, NO_FAILURES, withFailure } from "../shared/records/failures.ts";
import type { Layout } from "../shared/records/layout.ts";
import type { Chunk } from "../shared/records/read/chunks.ts";
import { FileRecord } from "../shared/records/read/file-record.ts";
import { RecordReader } from "../shared/records/read/record-reader.ts";
import { targetOf } from "../shared/records/read/targets.ts";

/** The record and the verdict last only as long as the call. */
export interface ScoredRecords {
  /** `text` is the record's index among the texts of the model's tokens. */
  result(record: FileRecord, verdict: Verdict, text: number): void;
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
  const { extractor, scorer } = model.whole;
  const { tokens } = extractor;
  const reader = new RecordReader(layout, chunk);
  const add = model.scoresPhrases ? addPhrase : addText;
  const batch = [new FileRecord(layout)];
  let failures = NO_FAILURES;
  let count = 0;
  const flush = (): void => {
    if (count > 0) scorer.score();
    for (let text = 0; text < count; text++) scored.result(batch[text], scorer.takeVerdict(text), text);
    tokens.clear();
    count = 0;
  };
  tokens.clear().stage(reader.bytes);
  while (reader.next(batch[count])) {
    const record = batch[count];
    const problem = record.error ?? add(model, record, language);
    if (problem === undefined) {
      if (++count === batch.length) batch.push(new FileRecord(layout));
      if (extractor.isFull) flush();
    } else {
      flush();
      scored.failure?.(record, problem);
      failures = withFailure(failures, record.locate(problem));
    }
  }
  flush();
  return addFailures(failures, reader.skipped);
}

function addText({ whole }: Model, record: FileRecord, language?: string): undefined {
  whole.scorer.addBytes(record.textBytes, record.textStart, record.textEnd, language);
}

/** Returns what is wrong with the record's span, if anything. */
function addPhrase({ whole }: Model, record: FileRecord, language?: string): string | undefined {
  try {
    whole.scorer.add(record.text, targetOf(record), language);
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}
