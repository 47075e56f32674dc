import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** A file of the public data, which is not part of the project. docs/model-card.md lists what it must hold. */
export function dataPath(name: string): string {
  const path = join(process.env.UNDERTONE_DATA ?? "../shared/data", name);
  if (existsSync(path)) return path;
  console.error(`There is no ${path}. Set UNDERTONE_DATA to the folder of public data (see docs/model-card.md).`);
  process.exit(1);
}

export function dataText(name: string): string {
  const bytes = readFileSync(dataPath(name));
  return (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}

export function dataLines(name: string): string[] {
  return dataText(name).split(/\r?\n/).filter(Boolean);
}

/** The rows of a table with tabs, a header and no quoting, each by its columns' names. */
export function rowsOf(table: string): Record<string, string>[] {
  const [names, ...rows] = table
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split("\t"));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

export const dataRows = (name: string): Record<string, string>[] => rowsOf(dataText(name));

/** The texts of a file: its lines, or its `text` column. */
export const textsOf = (name: string): string[] =>
  name.includes(".tsv") ? dataRows(name).map(({ text }) => text) : dataLines(name);

export const SENTIMENT140 = [1, 2, 3, 4].map((part) => `corpora/sentiment140/part-${part}.tsv.gz`);
