import type { LanguageOption, Model } from "../../shared/model/model.ts";
import { addFailures, type Failures, NO_FAILURES, withFailure } from "../../shared/records/failures.ts";
import type { Layout } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import type { FileRecord } from "../../shared/records/read/file-record.ts";
import { RecordReader } from "../../shared/records/read/record-reader.ts";
import { textKeyOf } from "../../shared/records/read/text-key.ts";
import { randomRank, uncertainRank } from "../../shared/sample/ranks.ts";
import type { SampleSettings } from "../../shared/sample/settings.ts";
import { type Candidate, Shortlist } from "../../shared/sample/shortlist.ts";
import { type ScoredRecords, scoreRecords } from "../score-records.ts";

export interface DrawTask extends LanguageOption {
  readonly chunk: Chunk;
  readonly layout: Layout;
  readonly settings: Required<SampleSettings>;
}

/** Plain JSON, so that draws can be stored and merged anywhere, in stages. */
export interface Draw {
  readonly drawn: readonly Candidate[];
  /** The posts that could have been drawn. */
  readonly eligible: number;
  readonly failures: Failures;
}

/** Only an uncertain draw needs the model. A random one stays random whichever model is later measured on it. */
export function drawFromChunk(model: Model | undefined, { chunk, layout, settings, language }: DrawTask): Draw {
  const { size, seed, uncertain } = settings;
  const shortlist = new Shortlist(size);
  let eligible = 0;
  function offer(record: FileRecord, rank: number): void {
    eligible++;
    if (!shortlist.admits(rank)) return;
    const { id, text, number } = record;
    // Repeats and retweets would teach a model nothing more.
    shortlist.add({ id, text, rank, key: uncertain ? textKeyOf(record) : number });
  }
  const result: ScoredRecords["result"] = (record, { isUnknown, probabilities }) => {
    if (!isUnknown) offer(record, uncertainRank(seed, record.number, probabilities));
  };
  const failures = uncertain
    ? scoreRecords(model as Model, chunk, layout, { result }, language)
    : forEachPost(chunk, layout, (record) => offer(record, randomRank(seed, record.number)));
  return { drawn: shortlist.best(), eligible, failures };
}

/** Passes over blank texts, which nobody could label. */
function forEachPost(chunk: Chunk, layout: Layout, visit: (record: FileRecord) => void): Failures {
  const record = new RecordReader(layout, chunk);
  let failures = NO_FAILURES;
  while (record.next()) {
    if (record.error) failures = withFailure(failures, record.locate(record.error));
    else if (record.text.trim() !== "") visit(record);
  }
  return addFailures(failures, record.skipped);
}

/** The draws must come in the order of the input. */
export async function mergeDraws(draws: Iterable<Draw> | AsyncIterable<Draw>, size: number): Promise<Draw> {
  const shortlist = new Shortlist(size);
  let [eligible, failures] = [0, NO_FAILURES];
  for await (const draw of draws) {
    for (const candidate of draw.drawn) shortlist.add(candidate);
    eligible += draw.eligible;
    failures = addFailures(failures, draw.failures);
  }
  return { drawn: shortlist.best(), eligible, failures };
}
