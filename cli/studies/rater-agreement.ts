import { openTable } from "../../library/files/record-files.ts";
import { InputError } from "../../shared/errors.ts";
import { cohensKappa } from "../../shared/metrics/kappa.ts";
import { columnNamed } from "../../shared/records/detect/columns.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { labelNamed } from "../../shared/records/read/label-reader.ts";
import { forEachRecord } from "../../shared/records/read/record-reader.ts";

export interface RaterAgreement {
  readonly first: string;
  readonly second: string;
  /** The rows that both answered. */
  readonly rows: number;
  readonly agreement: number;
  readonly kappa: number;
}

const plain = (answer: string): string => labelNamed(answer) ?? answer.trim().toLowerCase();

/** Compares each two of a table's columns. Answers may be any categories; blank and ignored ones are left out. */
export async function raterAgreement(
  path: string,
  columns: readonly string[],
  options: ReadOptions & { readonly ignore?: readonly string[] } = {},
): Promise<RaterAgreement[]> {
  if (new Set(columns).size < 2)
    throw new InputError("Kappa compares raters. Name two or more, as in --columns ann,bob.");
  const records = await openTable(path, columns[0], "--columns", options);
  const indexes = columns.map((name) => columnNamed(records.layout, name, "--columns"));
  const rows: string[][] = [];
  await forEachRecord(records, (record) => {
    if (record.error) throw new InputError(record.locate(record.error));
    rows.push(indexes.map((index) => plain(record.cells.string(index))));
  });
  const ignored = new Set(["", ...(options.ignore ?? [])].map(plain));
  const compare = (a: number, b: number): RaterAgreement => {
    const shared = rows.filter((row) => !ignored.has(row[a]) && !ignored.has(row[b]));
    return {
      first: columns[a],
      second: columns[b],
      rows: shared.length,
      agreement: shared.filter((row) => row[a] === row[b]).length / shared.length,
      kappa: cohensKappa(
        shared.map((row) => row[a]),
        shared.map((row) => row[b]),
      ),
    };
  };
  return columns.flatMap((_, a) => columns.flatMap((_, b) => (a < b ? compare(a, b) : [])));
}
