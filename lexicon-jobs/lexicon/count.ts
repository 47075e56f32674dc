import type { StoredIdentifier } from "../../shared/languages/identifier.ts";
import { choiceIn, type LanguageChoice, languageOf } from "../../shared/languages/language-choice.ts";
import { Counter } from "../../shared/lexicon/counter.ts";
import type { LabelSource, Seeds } from "../../shared/lexicon/seeds.ts";
import type { Tally } from "../../shared/lexicon/tally.ts";
import type { Layout } from "../../shared/records/layout.ts";
import { LabelReader, SKIP } from "../../shared/records/read/label-reader.ts";
import { RecordReader } from "../../shared/records/read/record-reader.ts";
import type { Language } from "../../shared/text/language.ts";
import { TextReader } from "../../shared/text/text-reader.ts";
import { readShard, type Shard } from "../shards.ts";
import { putJson, type Store } from "../store.ts";
import { putBlocks } from "./blocks.ts";

export interface CountTask extends LanguageChoice {
  readonly shard: Shard;
  readonly layout: Layout;
  /** On a file's first shard only: the lines above it. */
  readonly headerLines?: number;
  readonly classes?: readonly string[];
  readonly labels: LabelSource;
  readonly seeds?: Seeds;
  readonly labelMap?: string;
  readonly englishOnly?: boolean;
  readonly pairs?: boolean;
  /** The counts go to `output`.counts, and then their summary to `output`.json. */
  readonly output: string;
}

/** `line` counts from the start of the shard, which is all that a shard knows. */
export interface ShardProblem {
  readonly line: number;
  readonly message: string;
}

export interface CountSummary extends Pick<CountTask, "headerLines" | "labels"> {
  readonly name: string;
  readonly lines: number;
  readonly notices: number;
  readonly tally: Tally;
  /** Where each partition's block starts in the counts, and where the last ends. */
  readonly offsets: readonly number[];
  readonly firstUnreadable?: ShardProblem;
  readonly unknownLabel?: ShardProblem;
}

export type ReaderLender = (choice: LanguageChoice, language: Language) => TextReader;

/** Gives one reader for all the shards that its owner counts, until one is of another language. */
export function readerLender(): ReaderLender {
  let latest: { key: string; reader: TextReader } | undefined;
  return (choice, language) => {
    const key = JSON.stringify(choiceIn(choice));
    if (latest?.key !== key) latest = { key, reader: new TextReader(language) };
    return latest.reader;
  };
}

/** The map step. Running it again writes the same objects. A task that is `englishOnly` needs the identifier. */
export async function countShard(
  store: Store,
  task: CountTask,
  identifier?: StoredIdentifier,
  lendReader?: ReaderLender,
): Promise<void> {
  const { shard, layout, classes, seeds, pairs } = task;
  const language = await languageOf(task);
  const counter = new Counter({ language, classes, seeds, identifier, pairs }, lendReader?.(task, language));
  const labels = seeds ? undefined : new LabelReader(task);
  const problems: Problems = {};
  let [lines, notices] = [0, 0];
  for await (const chunk of readShard(store, shard, layout)) {
    const records = new RecordReader(layout, chunk);
    countRecords(records, labels, counter, problems);
    notices += records.skipped.notices ?? 0;
    lines = chunk.after.lines;
    if (problems.unknownLabel) break;
  }
  const blocks = counter.blocks();
  counter.release();
  const { offsets } = await putBlocks(store, `${task.output}.counts`, blocks);
  const summary = { name: layout.name, headerLines: task.headerLines, labels: task.labels, lines, notices, offsets };
  await putJson(store, `${task.output}.json`, { ...summary, tally: counter.tally, ...problems } satisfies CountSummary);
}

type Problems = Partial<Record<"firstUnreadable" | "unknownLabel", ShardProblem>>;

function countRecords(
  record: RecordReader,
  labels: LabelReader | undefined,
  counter: Counter,
  problems: Problems,
): void {
  counter.stage(record.bytes);
  while (record.next()) {
    if (record.error) {
      counter.tally.unreadable++;
      problems.firstUnreadable ??= { line: record.line, message: record.error };
      continue;
    }
    const label = labels?.read(record);
    if (labels && label === undefined) {
      problems.unknownLabel = { line: record.line, message: labels.describeUnknown(record) };
      return;
    }
    if (label === SKIP) counter.tally.unlabelled++;
    else counter.add(record.textBytes, record.textStart, record.textEnd, label);
  }
}
