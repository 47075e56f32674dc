import { InputError } from "../errors.ts";
import type { LexiconEntry } from "./lexicon.ts";
import { parseLines, splitLines } from "./lexicon-file.ts";
import { parseScoreTable, SCORE_BY_POLARITY } from "./score-table.ts";
import { COUNTED_COLUMNS, parseCountedLine } from "./table-line.ts";

interface Format {
  /** Judges by the first lines. */
  matches(head: readonly string[]): boolean;
  parse(name: string, lines: readonly string[]): LexiconEntry[];
}

/** Ours and NRC's automatic lexicons. */
const counted: Format = {
  matches: ([first]) => parseCountedLine(first) !== undefined,
  parse: (name, lines) => parseLines(name, lines, COUNTED_COLUMNS, parseCountedLine),
};

/** Weak clues count 1 and strong ones 2 (Kiritchenko et al. §6.2.1). */
const mpqa: Format = {
  matches: ([first]) => /^type=\w+subj /.test(first),
  parse: (name, lines) =>
    parseLines(name, lines, "an MPQA clue with a type, a word1 and a priorpolarity", (line) => {
      const [, type, term, polarity] = /^type=(weak|strong)subj .*word1=(\S+) .*priorpolarity=(\w+)/.exec(line) ?? [];
      if (polarity === undefined) return undefined;
      const sign = SCORE_BY_POLARITY.get(polarity);
      return sign ? { term, score: sign * (type === "strong" ? 2 : 1) } : null;
    }),
};

const EMOTION_LINE =
  /^([^\t]+)\t(anger|anticipation|disgust|fear|joy|negative|positive|sadness|surprise|trust)\t([01])\s*$/;

/** Some releases start with their terms of use. */
const nrcEmotion: Format = {
  matches: (head) => head.some((line) => EMOTION_LINE.exec(line)?.[2] === "anticipation"),
  parse(name, lines) {
    const firstRow = lines.findIndex((line) => EMOTION_LINE.test(line));
    return parseLines(name, lines, "a word, an emotion and 0 or 1, with tabs between", (line, index) => {
      const [, term, emotion, flag] = EMOTION_LINE.exec(line) ?? [];
      if (term === undefined) return index < firstRow ? null : undefined;
      const score = SCORE_BY_POLARITY.get(emotion);
      return score && flag === "1" ? { term, score } : null;
    });
  },
};

/** Kralj Novak et al. rank the emoji seen this often, by the smoothed mean label of their tweets. */
const LEAST_EMOJI_COUNT = 5;

const emojiRanking: Format = {
  matches: ([first]) => first.startsWith("Emoji,Unicode codepoint,Occurrences,Position,Negative,Neutral,Positive"),
  parse: (name, lines) =>
    parseLines(name, lines, "an emoji with its counts", (line) => {
      if (line.startsWith("Emoji,")) return null;
      const [, term, count, negative, positive] = /^([^,]+),\w+,(\d+),[^,]*,(\d+),\d+,(\d+)/.exec(line) ?? [];
      if (term === undefined) return undefined;
      return +count < LEAST_EMOJI_COUNT ? null : { term, score: (+positive - +negative) / (+count + 3) };
    }),
};

const isComment = (line: string): boolean => /^;(;|\s|$)/.test(line);

/** A term a line, as Bing Liu's. The file's name gives the polarity. */
const wordList: Format = {
  matches: (head) =>
    head.every((line) => isComment(line) || !/[\t,;]\s*\S|\s[+-]?[\d.]+\s*$|\s(posi|nega)tive\s*$/.test(line)),
  parse(name, lines) {
    const sides = new Set(name.toLowerCase().match(/(?<![a-z])(pos|neg)(?=itive|ative|[^a-z]|$)(?=[^/\\]*$)/g));
    if (sides.size !== 1) {
      throw new InputError(
        `${name} has terms but no scores. Add a score to each line, or put "positive" or "negative" in the file's name.`,
      );
    }
    const score = sides.has("pos") ? 1 : -1;
    return parseLines(name, lines, "a term alone", (line) => {
      if (isComment(line)) return null;
      return line.trim().includes("\t") ? undefined : { term: line.trim(), score };
    });
  },
};

const FORMATS = [counted, mpqa, nrcEmotion, emojiRanking, wordList];

/** Reads a lexicon file in whichever format its content shows. */
export function parseLexiconFile(name: string, text: string): LexiconEntry[] {
  const lines = splitLines(text);
  const head = lines.slice(0, 200).filter((line) => line.trim() !== "");
  if (head.length === 0) return parseScoreTable(name, lines);
  return (FORMATS.find((format) => format.matches(head))?.parse ?? parseScoreTable)(name, lines);
}

/** Lists repeat a term for each part of speech or polarity. It gets the mean, so that their order does not matter. */
export function mergeRepeats(entries: readonly LexiconEntry[]): LexiconEntry[] {
  const sums = new Map<string, { sum: number; count: number }>();
  for (const { term, score } of entries) {
    const { sum, count } = sums.get(term) ?? { sum: 0, count: 0 };
    sums.set(term, { sum: sum + score, count: count + 1 });
  }
  return Array.from(sums, ([term, { sum, count }]) => ({ term, score: sum / count }));
}
