import { openFile } from "../../library/files/record-files.ts";
import { ENGLISH } from "../../shared/languages/rules/en.ts";
import { type Failures, NO_FAILURES, withFailure } from "../../shared/records/failures.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { forEachRecord } from "../../shared/records/read/record-reader.ts";
import { splitterOf } from "../../shared/text/text-reader.ts";

/** How often each normal form occurs in a file of posts. */
export async function countTokens(
  path: string,
  options: ReadOptions = {},
  language = ENGLISH,
): Promise<{ counts: Map<string, number>; failures: Failures }> {
  const counts = new Map<string, number>();
  const formsOf = splitterOf(language);
  let failures = NO_FAILURES;
  await forEachRecord(await openFile(path, options), (record) => {
    if (record.error) failures = withFailure(failures, record.locate(record.error));
    else for (const form of formsOf(record.text)) counts.set(form, (counts.get(form) ?? 0) + 1);
  });
  return { counts, failures };
}
