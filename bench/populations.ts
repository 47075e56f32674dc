import Papa from "papaparse";
import { dataText } from "../scripts/data-folder.ts";
import type { Sentiment } from "../shared/labels.ts";
import { type Example, LABELS, type Label } from "../shared/labels.ts";
import { TEST_FILES } from "./inputs.ts";

/** Sets of posts with people's labels, by name, each with the mix of classes that it came with. */
export type Populations = Record<string, readonly Example[]>;

type Row = Record<string, string>;

/** The smallest group that counts as a population. */
const FEWEST = 30;

function rowsOf(name: string): Row[] {
  const dialect = name.includes(".tsv") ? { delimiter: "\t", fastMode: true } : {};
  return Papa.parse<Row>(dataText(name), { ...dialect, header: true, skipEmptyLines: true }).data;
}

/** Leaves out the rows that `labelOf` gives no sentiment. */
const examplesOf = (rows: readonly Row[], labelOf = (row: Row): string | undefined => row.label): Example[] =>
  rows
    .map((row) => ({ text: row.text, label: labelOf(row) as Label }))
    .filter(({ label }) => LABELS.includes(label as Sentiment));

function groupsOf(rows: readonly Row[], keyOf: (row: Row) => string): [string, Row[]][] {
  const groups = new Map<string, Row[]>(rows.map((row) => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row))?.push(row);
  return [...groups];
}

const populationsOf = (rows: readonly Row[], keyOf: (row: Row) => string): Populations =>
  Object.fromEntries(
    groupsOf(rows, keyOf).flatMap(([name, group]) => (group.length < FEWEST ? [] : [[name, examplesOf(group)]])),
  );

/** The texts of a set that labels targets, where all of a text's targets have one label. */
const unanimous = (name: string): Example[] =>
  examplesOf(
    groupsOf(rowsOf(`targets/${name}`), ({ text }) => text).flatMap(([, [first, ...others]]) =>
      others.every(({ label }) => label === first.label) ? [first] : [],
    ),
  );

const file = (name: string): Example[] => examplesOf(rowsOf(name));
const majority = ({ label_1, label_2, label_3 }: Row): string | undefined =>
  label_2 === label_3 ? label_2 : [label_2, label_3].find((label) => label === label_1);
const polarity = ({ label }: Row): string =>
  label.replace(/^joy$/, "positive").replace(/^(anger|disgust|fear|sadness)$/, "negative");

/** The shipped model was trained on none of these. */
export const DEVELOPMENT: Populations = {
  DynaSent: file("other-labelled/dynasent-dev.tsv"),
  "DynaSent, hard": file("other-labelled/dynasent-hard-dev.tsv"),
  "Finance, train": file("other-labelled/finance-train.tsv.gz"),
  "SentiMP-21": examplesOf(rowsOf("other-labelled/three-annotators.tsv"), majority),
  "GoEmotions, dev": examplesOf(rowsOf("other-tasks/goemotions-ekman-dev.tsv"), polarity),
  "Dong 2014": unanimous("dong2014-train.tsv.gz"),
  Laptops: unanimous("laptops2014-train.tsv"),
  Restaurants: unanimous("restaurants2014-train.tsv"),
  NewsMTSC: unanimous("newsmtsc-train.tsv.gz"),
  "Twitter-2015": unanimous("twitter2015-train.tsv"),
  "Twitter-2017": unanimous("twitter2017-train.tsv"),
};

const { Airline, ...tables } = { ...TEST_FILES, Finance: "other-labelled/finance-test.tsv" };
const airline = rowsOf(Airline).map((row): Row => ({ ...row, label: row.airline_sentiment }));

export const TEST: Populations = {
  ...Object.fromEntries(Object.entries(tables).map(([name, path]) => [name, file(path)])),
  Airline: examplesOf(airline),
};

/** The topics' own file labels the opinion of the topic, so each tweet's label comes from the set of whole texts. */
function topicsOf(year: number): Populations {
  const labels = new Map(rowsOf(`semeval/${year}-test.tsv`).map(({ text, label }) => [text, label]));
  const rows = rowsOf(`targets/semeval-${year}-test-c.tsv.gz`).flatMap(({ text, target }) => {
    const label = labels.get(text);
    return label ? [{ text, target, label }] : [];
  });
  return populationsOf(rows, ({ target }) => target);
}

/** Targets with enough texts, in development sets that label opinions of them. */
export const DEVELOPMENT_TOPICS: Populations = Object.assign(
  {},
  ...["dong2014-train.tsv.gz", "restaurants2014-train.tsv"].map((name) =>
    populationsOf(rowsOf(`targets/${name}`), ({ target }) => target.toLowerCase()),
  ),
);

/** People's opinions of each topic, which is the set's name. */
export const TEST_TARGETS = populationsOf(rowsOf("targets/semeval-2017-test-c.tsv.gz"), ({ target }) => target);

export const TRAINING_TOPICS = topicsOf(2016);

export const TEST_GROUPS: Record<string, Populations> = {
  "Airline tweets, by airline": populationsOf(airline, (row) => row.airline),
  "Airline tweets, by day": populationsOf(airline, (row) => row.tweet_created.slice(0, 10)),
  "SemEval-2017, by topic": topicsOf(2017),
};
