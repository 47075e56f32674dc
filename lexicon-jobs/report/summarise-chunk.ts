import type { Model } from "../../shared/model/model.ts";
import { NO_FAILURES } from "../../shared/records/failures.ts";
import { type Layout, NO_COLUMN } from "../../shared/records/layout.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import { type AnswerCounts, count, countsAt } from "../../shared/report/answer-counts.ts";
import { type DateReader, isMonth } from "../../shared/report/dates.ts";
import { comparedClasses } from "../../shared/report/drivers.ts";
import { clearestOf, type ExamplePost, isClearer, LONGEST_EXAMPLE } from "../../shared/report/examples.ts";
import { HourCounts } from "../../shared/report/hour-counts.ts";
import type { ReportSettings } from "../../shared/report/settings.ts";
import type { ReportSummary } from "../../shared/report/summary.ts";
import { WordCounter } from "../../shared/report/words.ts";
import { type ScoredRecords, scoreRecords } from "../score-records.ts";

export { DateReader } from "../../shared/report/dates.ts";
export { mergeSummaries, type ReportSummary } from "../../shared/report/summary.ts";

export interface SummariseTask {
  readonly chunk: Chunk;
  /** From `openRecords`, given these settings among its options. */
  readonly layout: Layout;
  readonly settings: ReportSettings;
}

/** Merging costs time for each distinct word of a chunk, so large chunks are faster, while they fit the tokenizer's buffer. */
export const REPORT_CHUNK_BYTES = 768 * 1024;

const LONGEST_NAME = 200;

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
export function summariseChunk(
  model: Model,
  { chunk, layout, settings }: SummariseTask,
  dates: DateReader,
): ReportSummary {
  const { classes } = model.data;
  const compared = comparedClasses(classes);
  const wordColumns = classes.map((label) => compared.indexOf(label));
  const all: AnswerCounts = [];
  const groups = new Map<string, AnswerCounts>();
  const hours = new HourCounts(settings.interval);
  const words = new WordCounter(model.data.resources.vocabulary.size, compared.length);
  const examples = classes.map((): ExamplePost[] => []);
  const languages = new Map<string, number>();
  let [empty, undated, hasMonths] = [0, NO_FAILURES, false];
  const result: ScoredRecords["result"] = (record, verdict, text, tokens) => {
    const { cells } = record;
    const { winner, probabilities, language } = verdict;
    count(all, winner);
    if (layout.group !== NO_COLUMN)
      count(countsAt(groups, cells.string(layout.group).trim().slice(0, LONGEST_NAME)), winner);
    if (layout.time !== NO_COLUMN) {
      const time = cells.string(layout.time);
      const hour = dates.hourOf(time);
      hasMonths ||= hour % 24 === 0 && isMonth(time);
      if (!Number.isNaN(hour)) count(hours.at(hour), winner);
      else undated = { count: undated.count + 1, first: undated.first ?? record.locate(dates.problemWith(time)) };
    }
    if (verdict.isUnknown) {
      if (tokens.ownEnds[text] === tokens.textStarts[text]) empty++;
      else languages.set(language, (languages.get(language) ?? 0) + 1);
      return;
    }
    if (wordColumns[winner] >= 0) words.add(tokens, text, wordColumns[winner]);
    if (isClearer(examples[winner], probabilities[winner]) && record.textEnd - record.textStart <= LONGEST_EXAMPLE) {
      const example = { text: record.text, probability: probabilities[winner] };
      examples[winner] = clearestOf(examples[winner], [example]);
    }
  };
  const failures = scoreRecords(model, chunk, layout, { result }, settings.language);
  return {
    all,
    groups: [...groups],
    otherGroups: [],
    hours: hours.stored,
    hasMonths,
    words: words.finish(),
    examples,
    languages: [...languages],
    empty,
    undated,
    failures,
  };
}
