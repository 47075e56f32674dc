import { collect } from "../lexicon-jobs/in-order.ts";
import { nameOf } from "../lexicon-jobs/local/file-store.ts";
import { CorpusDescriber, type CorpusDescription } from "../shared/corpus/corpus-description.ts";
import { recordSplitter } from "../shared/corpus/record-splitter.ts";
import { type Proportions, resample } from "../shared/corpus/resample.ts";
import { InputError } from "../shared/errors.ts";
import type { Label } from "../shared/labels.ts";
import { EnglishDictionary } from "../shared/languages/english-dictionary.ts";
import { type LanguageChoice, languageOf } from "../shared/languages/language-choice.ts";
import { ENGLISH } from "../shared/languages/rules/en.ts";
import { addFailures, describeFailures, type Failures, NO_FAILURES, withFailure } from "../shared/records/failures.ts";
import { NO_COLUMN, type ReadOptions } from "../shared/records/layout.ts";
import { LabelReader, requireLabels, SKIP } from "../shared/records/read/label-reader.ts";
import type { RecordReader } from "../shared/records/read/record-reader.ts";
import { forEachRecord } from "../shared/records/read/record-reader.ts";
import type { WriteOptions } from "../shared/records/write/byte-writer.ts";
import { copyRecords } from "./files/copy-records.ts";
import { type Output, protectFromEmptyResult, protectInputs } from "./files/outputs.ts";
import { openFile } from "./files/record-files.ts";

/** Han and Kavuluru's threshold (§3). */
export const LEAST_ENGLISH = 0.4;

export interface Selection {
  readonly read: number;
  readonly kept: number;
  readonly failures: Failures;
}

/** A label that cannot be read leaves its post out of the labels' shares alone. */
export async function describeCorpus(
  paths: readonly string[],
  options: ReadOptions & Pick<LanguageChoice, "language"> = {},
): Promise<{ description: CorpusDescription; failures: Failures; unlabelled: Failures }> {
  const tokensOf = recordSplitter(await languageOf(options));
  const describer = new CorpusDescriber();
  const labels = new LabelReader(options);
  let [failures, unlabelled] = [NO_FAILURES, NO_FAILURES];
  for (const path of paths) {
    await forEachRecord(await openFile(path, options), (record) => {
      if (record.error) failures = withFailure(failures, record.locate(record.error));
      else if (record.layout.label === NO_COLUMN) describer.add(tokensOf(record));
      else {
        const label = labels.read(record);
        if (label === undefined) unlabelled = withFailure(unlabelled, record.locate(labels.describeUnknown(record)));
        describer.add(tokensOf(record), label ?? undefined);
      }
    });
  }
  const description = describer.describe();
  if (description.posts > 0) return { description, failures, unlabelled };
  throw new InputError(
    failures.count > 0 ? describeFailures(failures) : `There are no posts in ${paths.map(nameOf).join(", ")}.`,
  );
}

/** Keeps the posts in which at least that share of the words is English, and those with no words. */
export async function filterCorpus(
  path: string,
  output: Output,
  options: ReadOptions & WriteOptions & { readonly minEnglish?: number } = {},
): Promise<Selection> {
  await protectInputs(output, [path]);
  const tokensOf = recordSplitter(ENGLISH);
  const dictionary = await EnglishDictionary.load();
  const { layout, chunks } = await openFile(path, options);
  const selection = { read: 0, kept: 0, failures: NO_FAILURES };
  const choose = (record: RecordReader): boolean => {
    if (record.error) selection.failures = withFailure(selection.failures, record.locate(record.error));
    const isKept = !record.error && dictionary.share(tokensOf(record)) >= (options.minEnglish ?? LEAST_ENGLISH);
    selection.read++;
    selection.kept += +isKept;
    return isKept;
  };
  await copyRecords(layout, chunks(), output, options, choose, () => {
    const { read, kept, failures } = selection;
    const unread = failures.count > 0 ? ` ${describeFailures(failures)}` : "";
    return protectFromEmptyResult(output, kept, `Kept 0 of the ${read} records of ${nameOf(path)}.${unread}`);
  });
  return selection;
}

/** Keeps the largest random subset with those class proportions. The file is held in memory. */
export async function resampleCorpus(
  path: string,
  output: Output,
  proportions: Proportions,
  options: ReadOptions & WriteOptions & { readonly seed?: number } = {},
): Promise<Selection> {
  await protectInputs(output, [path]);
  const labels = new LabelReader(options);
  const records = await openFile(path, options);
  const chunks = await collect(records.chunks());
  requireLabels(records.layout);

  const rows: { number: number; label: Label }[] = [];
  let failures = NO_FAILURES;
  await forEachRecord({ layout: records.layout, chunks: () => chunks }, (record) => {
    const label = record.error ? undefined : labels.require(record);
    if (label === undefined) failures = withFailure(failures, record.locate(record.error as string));
    else if (label === SKIP) failures = addFailures(failures, { count: 0, unlabelled: 1 });
    else rows.push({ number: record.number, label });
  });
  const drawn = new Set(resample(rows, proportions, options.seed ?? 1).map(({ number }) => number));
  await copyRecords(records.layout, chunks, output, options, ({ number }) => drawn.has(number));
  return { read: rows.length + failures.count + (failures.unlabelled ?? 0), kept: drawn.size, failures };
}
