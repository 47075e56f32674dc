import type { Model } from "../../shared/model/model.ts";
import { NO_FAILURES } from "../../shared/records/failures.ts";
import { type Layout, NO_COLUMN } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import type { FileRecord } from "../../shared/records/read/file-record.ts";
import { isRetweet, textKeyOf } from "../../shared/records/read/text-key.ts";
import { type DateReader, isMonth } from "../../shared/report/dates.ts";
import { LONGEST_EXAMPLE } from "../../shared/report/examples.ts";
import { HourLog } from "../../shared/report/hour-counts.ts";
import { keepBetter, type Match, SheetIndex } from "../../shared/report/labels/matches.ts";
import { certaintyOf, placeStepOf } from "../../shared/report/labels/randomness.ts";
import type { Sheet } from "../../shared/report/labels/sheet.ts";
import { type Membership, Memberships } from "../../shared/report/memberships.ts";
import type { ReportSettings } from "../../shared/report/settings.ts";
import type { ReportSummary } from "../../shared/report/summary.ts";
import { count, countPost, type Tally } from "../../shared/report/tally.ts";
import { termsOf } from "../../shared/report/terms.ts";
import { SAMPLED_TEXTS, TextSample } from "../../shared/report/text-sample.ts";
import type { DetailSettings } from "../detail-settings.ts";
import { type ScoredRecords, scoreRecords } from "../score-records.ts";

export { DateReader } from "../../shared/report/dates.ts";
export { mergeSummaries, type ReportSummary } from "../../shared/report/summary.ts";

export interface SummariseTask {
  readonly chunk: Chunk;
  /** From `openRecords`, given these settings among its options. */
  readonly layout: Layout;
  readonly settings: ReportSettings;
  /** For a report on targets: what `planDetails` makes of the settings. */
  readonly details?: DetailSettings;
  readonly sheet?: Sheet;
  /** With `distinct`: the marks that SeenTexts gave the chunk's records. */
  readonly repeats?: Uint8Array;
  /** That of the sample which the summary will be merged into, if it is known. */
  readonly ceiling?: number;
}

/** Merging costs time for each group and hour of a chunk, so large chunks are faster, while they fit the tokenizer's buffer. */
export const REPORT_CHUNK_BYTES = 768 * 1024;

/**
 * The map step of a report. Summaries are plain JSON, so they can be stored and merged anywhere, in stages:
 *
 *     const { layout, chunks } = await openRecords(name, bytes, { ...readOptions, ...settings });
 *     const [parts, dates] = [[], new DateReader(settings)];
 *     for await (const chunk of chunks()) parts.push(summariseChunk(model, { chunk, layout, settings }, dates));
 *     const summary = await mergeSummaries(parts, settings);   // or an async iterable, for bounded memory
 *     const { html, json, csv } = renderReport(summary, model, [name], settings);   // from ./render.ts
 *
 * `settings` may be `{}`. Only render.ts loads the charting library.
 */
export function summariseChunk(model: Model, task: SummariseTask, dates: DateReader): ReportSummary {
  const { chunk, layout, settings, sheet, repeats } = task;
  const [all, certainties, places]: Tally[] = [[], [], []];
  const groups = new Map<string, { tally: Tally; hours?: HourLog }>();
  const grouping = new Memberships(layout);
  const hours = new HourLog();
  const sample = new TextSample(SAMPLED_TEXTS, task.ceiling);
  const rows = sheet && new SheetIndex(sheet.rows);
  const matches = new Map<number, Match>();
  const languages = new Map<string, number>();
  const counts = { originals: 0, retweets: 0, leftOut: 0, empty: 0 };
  const [hasLabels, hasTimes] = [sheet !== undefined, layout.time !== NO_COLUMN];
  let [undated, hasMonths] = [NO_FAILURES, false];

  function hourOf(record: FileRecord, isCounted: boolean): number | undefined {
    const { cells } = record;
    const { time } = layout;
    const hour = cells.isEmpty(time) ? Number.NaN : dates.hourAt(cells.bytes, cells.starts[time], cells.ends[time]);
    if (!Number.isNaN(hour)) {
      hasMonths ||= (hour | 0) % 24 === 0 && isMonth(cells.string(time));
      return hour | 0;
    }
    if (!isCounted) return;
    const first = undated.first ?? record.locate(dates.problemWith(cells.string(time)));
    undated = { count: undated.count + 1, first };
  }

  function countInGroup({ group: name, judgement }: Membership, hour?: number): void {
    let group = groups.get(name);
    if (!group) {
      group = { tally: [], hours: hasTimes ? new HourLog() : undefined };
      groups.set(name, group);
    }
    countPost(group.tally, judgement, hasLabels);
    if (hour !== undefined) group.hours?.count(hour, judgement, hasLabels);
  }

  const result: ScoredRecords["result"] = (record, verdict, text, tokens, details) => {
    const { winner, probabilities, language, isUnknown } = verdict;
    const isLeftOut = repeats?.[record.number - chunk.before.records - 1] === 1;
    const memberships = grouping.of(record.cells, verdict, details?.targets);
    const hour = hasTimes ? hourOf(record, !isLeftOut) : undefined;
    if (rows) {
      const group = memberships[0]?.group;
      for (const fit of rows.fitsOf(record))
        keepBetter(matches, { ...fit, winner, probabilities: [...probabilities], group, hour, isLeftOut });
    }
    if (isLeftOut) counts.leftOut++;
    else {
      countPost(all, verdict, hasLabels);
      for (const membership of memberships) countInGroup(membership, hour);
      if (hour !== undefined) hours.count(hour, verdict, hasLabels);
      if (isUnknown && tokens.ownEnds[text] === tokens.textStarts[text]) counts.empty++;
      else if (isUnknown) languages.set(language, (languages.get(language) ?? 0) + 1);
      else if (hasLabels) {
        count(certainties, certaintyOf(verdict));
        count(places, placeStepOf(record.number));
      }
    }
    if (isUnknown) return;
    if (isRetweet(record)) return void counts.retweets++;
    counts.originals++;
    const key = textKeyOf(record);
    if (!sample.wants(key)) return;
    const shown = record.textEnd - record.textStart <= LONGEST_EXAMPLE ? record.text : undefined;
    const probability = probabilities[winner];
    const terms = termsOf(tokens, text);
    sample.add({ key, text: shown, terms, winner, probability, groups: memberships.map(answerIn), hour });
  };
  const failures = scoreRecords(model, chunk, layout, { result }, settings.language, task.details);
  return {
    classCount: model.data.classes.length,
    all,
    certainties,
    places,
    groups: Array.from(groups, ([name, group]) => ({ name, tally: group.tally, hours: group.hours?.stored })),
    otherGroups: [],
    hours: hours.stored,
    hasMonths,
    sample: sample.unsorted,
    matches: [...matches.values()],
    languages: [...languages],
    ...counts,
    undated,
    failures,
  };
}

const answerIn = ({ group, judgement: { winner, probabilities } }: Membership) => ({
  group,
  winner,
  probability: probabilities[winner],
});
