import { UNDETERMINED } from "../../shared/languages/codes.ts";
import { dataLines, textsOf } from "../data-folder.ts";

export interface Post {
  readonly language: string;
  readonly text: string;
}

export const postsOf = (language: string, name: string): Post[] => textsOf(name).map((text) => ({ language, text }));

/** Of every four rows, which are for what. */
const PARTS = { training: [0, 2], development: [1], test: [3] };
export type Part = keyof typeof PARTS;

/** The rows of a file with a language for each post, less those that have none or several. */
export function taggedPosts(name: string, ...parts: Part[]): Post[] {
  return dataLines(`languages/${name}.tsv.gz`)
    .slice(1)
    .filter((_, row) => parts.length === 0 || parts.some((part) => PARTS[part].includes(row % 4)))
    .map((line) => line.split("\t"))
    .filter(([, language]) => language.length === 2 || language === "other")
    .map(([, language, text]) => ({ language, text }));
}

const FOREIGN_FILES = `
  ar/train.tsv.gz de/train.tsv.gz es/corpus.txt.gz fr/corpus.txt.gz id/train.tsv.gz it/corpus.txt ko/train.tsv.gz
  nl/corpus.txt pl/corpus.txt.gz pt/train.tsv.gz pt/corpus.txt.gz ru/train.tsv.gz tr/train.tsv zh/train.tsv.gz`;
const ENGLISH_FILES = ["general-2017.txt.gz", "emoji-2023.txt.gz", "sentiment140/part-1.tsv.gz"];

/** The posts that the identifier learns from. Its settings were chosen without the development rows. */
export function trainingPosts(): Post[] {
  return [
    taggedPosts("stream-tagged", "training", "development"),
    taggedPosts("tweetlid-train"),
    postsOf(UNDETERMINED, "languages/stream-untagged.txt.gz"),
    ...FOREIGN_FILES.trim()
      .split(/\s+/)
      .map((name) => postsOf(name.slice(0, 2), `languages/${name}`)),
    ...ENGLISH_FILES.map((name) => postsOf("en", `corpora/${name}`)),
  ].flat();
}
