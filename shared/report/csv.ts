import { tableBytes } from "../records/write/table-bytes.ts";
import { shareIn } from "./class-shares.ts";
import { comparedClasses, type Driver } from "./drivers.ts";
import type { Findings } from "./findings.ts";
import type { Population } from "./populations.ts";
import { spelled } from "./terms.ts";

const COLUMNS = [
  "section",
  "name",
  "label",
  "counted",
  "share",
  "low",
  "high",
  "posts",
  "unknown",
  "too_small",
  "period",
  "labelled",
];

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
export function csvOf(findings: Findings): Uint8Array {
  const { classes, overall, by, time, copies, drivers, languages, empty, failures } = findings;
  /** With a `group`, the populations are its periods. */
  const rowsOf = (section: string, populations: readonly Population[] = [], group?: string): Row[] =>
    populations.flatMap((population) =>
      classes.map((label) => {
        const { name, posts, unknown, tooSmall, labelled } = population;
        const { counted = 0, share, low, high } = shareIn(population, label) ?? {};
        const period = group === undefined ? "" : name;
        return [section, group ?? name, label, counted, share, low, high, posts, unknown, tooSmall, period, labelled];
      }),
    );
  const terms = comparedClasses(classes).flatMap((label) =>
    Object.entries(drivers[label]).flatMap(([kind, list]) =>
      list.flatMap((driver) => countsOf(driver, label).map((count) => [`${label} ${kind}`, spelled(driver), ...count])),
    ),
  );
  const apart = {
    unreadable: failures.count,
    notices: failures.notices ?? 0,
    empty,
    undated: time?.undated.count ?? 0,
    ...(copies.leftOut !== undefined && { repeated: copies.leftOut }),
  };
  const rows: Row[] = [
    COLUMNS,
    ...rowsOf("overall", [overall]),
    ...rowsOf("group", by?.groups),
    ...rowsOf("other groups", by?.other && [by.other]),
    ...rowsOf("period", time?.periods),
    ...(by?.groups.flatMap(({ name, periods }) => rowsOf("group by period", periods, name)) ?? []),
    ...terms,
    ...languages.map(({ language, posts }) => ["unknown language", language, "", posts]),
    ...Object.entries(apart).map(([name, count]) => ["set apart", name, "", count]),
    ["copies", "retweets", "", copies.retweets],
    ["copies", "repeats", "", copies.repeats],
  ];
  return tableBytes(
    rows.map((row) => COLUMNS.map((_, column) => String(row[column] ?? ""))),
    "csv",
  );
}
