// Labels that a language model gave. docs/model-card.md says how they were made.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readLabelled } from "../../library/labelled-files.ts";
import { type Example, LABELS, type Sentiment } from "../../shared/labels.ts";
import type { Lexicon } from "../../shared/lexicon/lexicon.ts";
import { parseScoredTerms } from "../../shared/lexicon/lexicon-file.ts";
import { dataLines, rowsOf } from "../data-folder.ts";

const pathOf = (name: string, extension = "tsv"): string =>
  fileURLToPath(new URL(`model-labelled/${name}.${extension}`, import.meta.url));

/** Each file of scores, and the corpus that it numbers. */
const CORPORA = {
  "general-2017": "general-2017",
  "topical-2017": "general-2017",
  "emoji-2020": "emoji-2020",
  "emoji-2023": "emoji-2023",
};

/** For each score from -2 to 2, the chances that an annotator would say positive, negative and neutral. */
const CHANCES = [
  [0, 1, 0],
  [0, 0.7, 0.3],
  [0.08, 0.08, 0.84],
  [0.7, 0, 0.3],
  [1, 0, 0],
];

/** A post is a row for each label that it may have, weighted so. */
export const rowsOfScored = (text: string, score: number): Example[] =>
  LABELS.map((label, k) => ({ label, text, weight: CHANCES[score + 2][k] })).filter(({ weight }) => weight > 0);

/** A file gives posts by their number in a corpus. */
export function scoredTweets(): Example[] {
  return Object.entries(CORPORA).flatMap(([name, corpus]) => {
    const posts = dataLines(`corpora/${corpus}.txt.gz`);
    return rowsOf(readFileSync(pathOf(name), "utf8")).flatMap(({ post, score }) =>
      rowsOfScored(posts[+post - 1], +score),
    );
  });
}

/** Invented reviews, messages and headlines, for the words of domains that tweets seldom touch. */
export async function writtenTexts(): Promise<Example[]> {
  return (await readLabelled([pathOf("texts")])).examples;
}

/** Invented sentences of these kinds, for ways of speaking that tweets seldom teach. */
export async function constructions(kinds: string): Promise<Example[]> {
  return (await readLabelled(kinds.split(" ").map((kind) => pathOf(`constructions/${kind}`)))).examples;
}

const MARKED = /\[([-+=])(.*?)\]/g;
const MARKS = "+-=";

export interface MarkedSentence {
  readonly text: string;
  readonly marks: readonly { readonly from: number; readonly to: number; readonly label: Sentiment }[];
}

/** Reads lines such as "[+Fine view] from [=the roof], [-dirty floor]". */
function markedSentences(path: string): MarkedSentence[] {
  const unmarked = (text: string): string => text.replace(MARKED, "$2");
  return readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => ({
      text: unmarked(line),
      marks: [...line.matchAll(MARKED)].map(({ 1: mark, 2: words, index }) => {
        const from = unmarked(line.slice(0, index)).length;
        return { from, to: from + words.length, label: LABELS[MARKS.indexOf(mark)] };
      }),
    }));
}

/** Invented phrases: some alone, and some marked in a sentence. */
export async function writtenPhrases(): Promise<Example[]> {
  const inContext = markedSentences(pathOf("phrases-in-context", "txt")).flatMap(({ text, marks }) =>
    marks.map(({ label, ...term }) => ({ text, term, label })),
  );
  return [...(await readLabelled([pathOf("phrases")])).examples, ...inContext];
}

/** Invented sentences, with the writer's feeling toward each thing that they speak of. */
export const writtenTargets = (name: string): MarkedSentence[] => markedSentences(pathOf(name, "txt"));

/** Common words, with what they connote too. */
export function connotations(): Lexicon {
  const name = "connotation";
  return { name, hasContexts: false, entries: parseScoredTerms(name, readFileSync(pathOf("words"), "utf8")) };
}
