import type { LexiconEntry } from "./lexicon.ts";
import { parseTermRows, type ValueColumn } from "./term-rows.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
export const SCORE_BY_POLARITY = new Map([
  ["positive", 1],
  ["negative", -1],
  ["neutral", 0],
]);

const SCORES: ValueColumn<number> = {
  expected: "a term and a score",
  // A table may have both a score and a polarity, or a header in another language.
  headings: [/score|valence|weight|value|rating/i, /sentiment|polarity|label/i, /^\p{L}\P{N}*$/u],
  valueOf(cell) {
    // Spreadsheets write a decimal comma in many countries, and typesetters a real minus sign.
    const plain = cell.replace(",", ".").replace("−", "-");
    return NUMBER.test(plain) && Number.isFinite(Number(plain))
      ? Number(plain)
      : SCORE_BY_POLARITY.get(plain.toLowerCase());
  },
};

export function parseScoreTable(name: string, lines: readonly string[]): LexiconEntry[] {
  return parseTermRows(name, lines, SCORES).map(([term, score]) => ({ term, score }));
}
