// What a language model labelled or wrote for each language. model-labelled/README.md has its instructions.

import { existsSync, readFileSync } from "node:fs";
import type { Example } from "../../shared/labels.ts";
import { rowsOf, textsOf } from "../data-folder.ts";
import { rowsOfScored } from "../english/model-labelled.ts";

function rowsIn(code: string, name: string): Record<string, string>[] {
  const file = new URL(`model-labelled/${code}/${name}.tsv`, import.meta.url);
  return existsSync(file) ? rowsOf(readFileSync(file, "utf8")) : [];
}

export interface Gloss {
  readonly word: string;
  /** Empty for a name. */
  readonly english: string;
  /** From -3 to 3. */
  readonly score: number;
}

/** Commonest first. */
export const glosses = (code: string): Gloss[] =>
  rowsIn(code, "words").map(({ word, english, score }) => ({ word, english, score: Number(score) }));

export function scoredPosts(code: string): Example[] {
  const rows = rowsIn(code, "scores");
  const files = new Map([...new Set(rows.map(({ file }) => file))].map((file) => [file, textsOf(`languages/${file}`)]));
  return rows.flatMap(({ file, post, score }) => rowsOfScored((files.get(file) as string[])[+post - 1], +score));
}

export const writtenPosts = (code: string, name: "texts" | "constructions"): Example[] =>
  rowsIn(code, name).map(({ label, text }) => ({ label, text }));
