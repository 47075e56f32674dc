import { tableBytes } from "../records/write/table-bytes.ts";
import { shareIn } from "./class-shares.ts";
import { comparedClasses, type Driver } from "./drivers.ts";
import type { Findings, Population } from "./findings.ts";

const COLUMNS = ["section", "name", "label", "counted", "share", "low", "high", "posts", "unknown", "too_small"];

type Row = readonly (string | number | boolean | undefined)[];

/** A term's two counts, each after the label of the posts that it counts. */
const countsOf = ({ posts, otherPosts, positive, negative }: Driver, label: string): Row[] =>
  positive === undefined
    ? [
        [label, posts],
        [`all but ${label}`, otherPosts],
      ]
    : Object.entries({ positive, negative });

/** One long table, a row for each label of each population, which suits a pivot table. */
export function csvOf({ classes, overall, by, time, drivers, languages, empty, failures }: Findings): Uint8Array {
  const rowsOf = (section: string, populations: readonly Population[] = []): Row[] =>
    populations.flatMap((population) =>
      classes.map((label) => {
        const { name, posts, unknown, tooSmall } = population;
        const { counted = 0, share, low, high } = shareIn(population, label) ?? {};
        return [section, name, label, counted, share, low, high, posts, unknown, tooSmall];
      }),
    );
  const terms = comparedClasses(classes).flatMap((label) =>
    Object.entries(drivers[label]).flatMap(([kind, list]) =>
      list.flatMap((driver) => {
        const name = driver.negated ? `not ${driver.term}` : driver.term;
        return countsOf(driver, label).map((count) => [`${label} ${kind}`, name, ...count]);
      }),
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
