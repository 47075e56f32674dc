import { atPlace } from "../errors.ts";
import type { Example } from "../labels.ts";
import { addFailures, type Failures, NO_FAILURES, withFailure } from "./failures.ts";
import type { ReadOptions } from "./layout.ts";
import type { RecordStream } from "./open-records.ts";
import type { FileRecord } from "./read/file-record.ts";
import { LabelReader, requireLabels, SKIP } from "./read/label-reader.ts";
import { forEachRecord } from "./read/record-reader.ts";
import { targetOf } from "./read/targets.ts";

export interface Labelled {
  readonly examples: Example[];
  readonly failures: Failures;
}

/** Hands over a file's labelled texts, and returns the records that could not be read. An unknown label stops it. */
export async function forEachExample(
  records: RecordStream,
  options: ReadOptions,
  take: (example: Example, record: FileRecord) => void,
): Promise<Failures> {
  const labels = new LabelReader(options);
  let [failures, unlabelled] = [NO_FAILURES, 0];
  await forEachRecord(records, (record) => {
    requireLabels(record.layout);
    const label = record.error ? undefined : labels.require(record);
    if (label === SKIP) unlabelled++;
    else if (!label) failures = withFailure(failures, record.locate(record.error as string));
    else {
      const example = { text: record.text, label };
      take(
        options.terms
          ? { ...example, term: atPlace(record.place, () => targetOf(record)), place: record.place }
          : example,
        record,
      );
    }
  });
  return addFailures(failures, { count: 0, unlabelled });
}

export async function readExamples(records: RecordStream, options: ReadOptions): Promise<Labelled> {
  const examples: Example[] = [];
  return { examples, failures: await forEachExample(records, options, (example) => examples.push(example)) };
}

export function joinLabelled(files: readonly Labelled[]): Labelled {
  return {
    examples: files.flatMap(({ examples }) => examples),
    failures: files.map(({ failures }) => failures).reduce(addFailures, NO_FAILURES),
  };
}
