import { tableBytes } from "../records/write/table-bytes.ts";
import type { Findings, Population } from "./findings.ts";

const COLUMNS = ["section", "name", "label", "counted", "share", "low", "high", "posts", "unknown", "too_small"];

type Row = readonly (string | number | boolean | undefined)[];

/** One long table, a row for each label of each population, which suits a pivot table. */
export function csvOf({ classes, overall, by, time, drivers, languages, empty, failures }: Findings): Uint8Array {
  const rowsOf = (section: string, populations: readonly Population[] = []): Row[] =>
    populations.flatMap(({ name, shares, posts, unknown, tooSmall }) =>
      classes.map((label) => {
        const { counted = 0, share, low, high } = shares[label] ?? {};
        return [section, name, label, counted, share, low, high, posts, unknown, tooSmall];
      }),
    );
  const terms = Object.entries(drivers).flatMap(([side, lists]) =>
    Object.entries(lists).flatMap(([kind, list]) =>
      list.flatMap(({ term, negated, positive, negative }) =>
        Object.entries({ positive, negative }).map((count) => [
          `${side} ${kind}`,
          negated ? `not ${term}` : term,
          ...count,
        ]),
      ),
    ),
  );
  const apart = {
    unreadable: failures.count,
    notices: failures.notices ?? 0,
    empty,
    undated: time?.undated.count ?? 0,
  };
  const rows: Row[] = [
    COLUMNS,
    ...rowsOf("overall", [overall]),
    ...rowsOf("group", by?.groups),
    ...rowsOf("other groups", by?.other && [by.other]),
    ...rowsOf("period", time?.periods),
    ...terms,
    ...languages.map(({ language, posts }) => ["unknown language", language, "", posts]),
    ...Object.entries(apart).map(([name, count]) => ["set apart", name, "", count]),
  ];
  return tableBytes(
    rows.map((row) => COLUMNS.map((_, column) => String(row[column] ?? ""))),
    "csv",
  );
}
