import { appendFileSync, existsSync } from "node:fs";
import { readLabelled } from "../library/index.ts";
import { dataPath, dataRows, textsOf } from "../scripts/data-folder.ts";
import { taggedPosts } from "../scripts/identifier/posts.ts";
import type { Example } from "../shared/labels.ts";
import { scratch } from "./measure.ts";

const SAMPLE = 200_000;

const sampleOf = (name: string): string[] => textsOf(name).slice(0, SAMPLE);
const timelines = (): string[] => sampleOf("corpora/general-2017.txt.gz");
const withLetters = (replace: (code: number) => number): string[] =>
  timelines().map((text) =>
    text.replace(/[a-z]/g, (letter) => String.fromCharCode(replace(letter.charCodeAt(0) - 97))),
  );

/** The quarter of Twitter's sample stream that no model has learned from. */
export const stream = (language?: string): string[] =>
  taggedPosts("stream-tagged", "test")
    .filter((post) => language === undefined || post.language === language)
    .map(({ text }) => text);

/** Every other tweet is of a corpus that the model's vocabulary came from. The rest are of sets that it has never seen. */
export function mix(count: number): string[] {
  const seen = textsOf("corpora/general-2017.txt.gz");
  const unseen = [
    ...["semeval/2017-test.tsv", "semeval/2013-test.tsv", "other-labelled/general-tweets.tsv"].flatMap(textsOf),
    ...dataRows("languages/tweetlid-test.tsv.gz")
      .filter(({ label }) => label === "en")
      .map(({ text }) => text),
    ...stream("en"),
  ];
  return Array.from({ length: count }, (_, at) =>
    at % 2 === 0 ? seen[(at >> 1) % seen.length] : unseen[(at >> 1) % unseen.length],
  );
}

/** A file of that many million tweets of the mix. */
export function millions(count: number): string {
  const path = scratch(`mix-${count}m.txt`);
  if (existsSync(path)) return path;
  const million = `${mix(1_000_000).join("\n")}\n`;
  for (let written = 0; written < count; written++) appendFileSync(path, million);
  return path;
}

/** Kinds of text that take different paths through scoring. */
export const KINDS: Record<string, () => string[]> = {
  "the mix": () => mix(SAMPLE),
  "with emoji, 2023": () => sampleOf("corpora/emoji-2023.txt.gz"),
  "two hashtags or more": () => textsOf("semeval/2017-test.tsv").filter((text) => /#\w.*#\w/.test(text)),
  "long posts": () => timelines().flatMap((_, at, all) => (at % 20 === 0 ? [all.slice(at, at + 20).join(" ")] : [])),
  "a stream in many languages": stream,
  "unknown words": () => withLetters((letter) => 97 + ((letter + 13) % 26)),
};

/** The texts, over and over up to about that many characters. Each is a string of its own, as in an application. */
export function repeated(texts: readonly string[], characters: number): string[] {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  const count = Math.round((texts.length * characters) / length);
  return JSON.parse(JSON.stringify(Array.from({ length: count }, (_, at) => texts[at % texts.length])));
}

export const TEST_FILES = {
  "SemEval-2017": "semeval/2017-test.tsv",
  SentiStrength: "other-labelled/general-tweets.tsv",
  "SemEval-2013": "semeval/2013-test.tsv",
  SMS: "semeval/2013-sms.tsv",
  Airline: "other-labelled/airline.csv",
  GoEmotions: "other-labelled/goemotions-test.tsv",
};

export async function semevalTraining(): Promise<Example[]> {
  const parts = ["2013-train", "2013-dev", "2015-test", "2016-train", "2016-dev", "2016-devtest", "2016-test"];
  return (await readLabelled(parts.map((part) => dataPath(`semeval/${part}.tsv`)))).examples;
}
