// word2vec's text format: a line with the numbers of words and dimensions, and then a word and its numbers on each line.
import { InputError, quote } from "../errors.ts";
import { isParticular } from "../lexicon/lexicon.ts";
import { withCapacity } from "../tables/grow.ts";
import type { Language } from "../text/language.ts";
import { TermReader } from "../text/term-reader.ts";
import { KEPT_WORDS, type VectorTable } from "./skip-gram.ts";

export const MOST_DIMENSIONS = 512;
/** A model keeps eight bits of each number, so more would be lost. */
const DECIMALS = 4;
const LINES_AT_ONCE = 1000;
const REMEDY = "Give vectors in word2vec's text format, such as a .vec file.";

export function* formatVectors({ words, vectors }: VectorTable): Generator<string> {
  const dimensions = vectors.length / words.length;
  const lineOf = (word: string, row: number): string => {
    const vector = vectors.subarray(row * dimensions, (row + 1) * dimensions);
    return `${word} ${Array.from(vector, (value) => value.toFixed(DECIMALS)).join(" ")}\n`;
  };
  yield `${words.length} ${dimensions}\n`;
  for (let first = 0; first < words.length; first += LINES_AT_ONCE) {
    yield words
      .slice(first, first + LINES_AT_ONCE)
      .map((word, at) => lineOf(word, first + at))
      .join("");
  }
}

/**
 * Reads the first KEPT_WORDS words that are one token of the language, in normal form. Of those that share a form, it keeps
 * the first, which is the commonest. The first line may be missing, as in GloVe's files.
 */
export async function parseVectors(
  name: string,
  batches: AsyncIterable<readonly string[]>,
  language: Language,
): Promise<VectorTable> {
  const [reader, words] = [new TermReader(language), new Set<string>()];
  let vectors = new Float32Array(1024);
  let [line, rows, listed, dimensions] = [0, 0, 0, 0];
  const table = (): VectorTable => ({ words: [...words], vectors: vectors.subarray(0, words.size * dimensions) });
  for await (const lines of batches) {
    for (const text of lines) {
      line++;
      const cells = text.trimEnd().split(/[ \t]/);
      if (text.trim() === "") continue;
      if (dimensions === 0) {
        const isHeader = /^\d+ \d+\s*$/.test(text);
        [listed, dimensions] = isHeader ? cells.map(Number) : [0, cells.length - 1];
        if (dimensions < 2) throw new InputError(`${name}, line ${line}: ${quote(text)} starts no vectors. ${REMEDY}`);
        if (dimensions > MOST_DIMENSIONS)
          throw new InputError(`${name} has ${dimensions} dimensions. Give vectors of at most ${MOST_DIMENSIONS}.`);
        if (isHeader) continue;
      }
      const values = Float32Array.from(cells.slice(-dimensions), (cell) => (cell === "" ? Number.NaN : Number(cell)));
      // A few of GloVe's words have blanks in them, but a number after a word means that the line is too long.
      const isTooLong = cells.length > dimensions + 1 && /^-?\d*\.\d/.test(cells[cells.length - dimensions - 1]);
      if (cells.length <= dimensions || isTooLong || !values.every(Number.isFinite))
        throw new InputError(
          `${name}, line ${line}: ${quote(text)} is not a word and ${dimensions} numbers. ${REMEDY}`,
        );
      rows++;
      const word = cells.slice(0, -dimensions).join(" ");
      const tokens = reader.split(word);
      if (tokens.count !== 1 || isParticular(word, tokens) || words.has(tokens.form(0))) continue;
      vectors = withCapacity(vectors, (words.size + 1) * dimensions);
      vectors.set(values, words.size * dimensions);
      if (words.add(tokens.form(0)).size === KEPT_WORDS) return table();
    }
  }
  if (rows < listed) {
    throw new InputError(
      `${name} was cut short: it has ${rows} words, and its first line lists ${listed}. Copy it again, or if you cut it on purpose, correct that line.`,
    );
  }
  if (words.size < 2) throw new InputError(`${name} has vectors for fewer than two words. ${REMEDY}`);
  return table();
}
