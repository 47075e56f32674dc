import { resized } from "../tables/grow.ts";
import { PerfectTable, type StoredTable } from "../tables/perfect-table.ts";
import { hashTerm } from "./normal-forms.ts";
import { TermTable } from "./term-table.ts";

/** The id of every word that a vocabulary lacks. Tables by id keep a row of zeros for it. */
export const UNKNOWN = 0;

/** Normal forms numbered from 1. Common words come first, so that their rows share cache lines. */
export interface Vocabulary {
  /** The number of ids, UNKNOWN included. */
  readonly size: number;
  readonly ids: StoredTable;
  /** The words in order of id, as lines of UTF-8. Scoring does not read them. */
  readonly spellings: Uint8Array;
}

const EMPTY: Vocabulary = { size: 1, ids: PerfectTable.of([], 1).stored, spellings: new Uint8Array(0) };

export const vocabularyOf = (words: Iterable<string>): Vocabulary => withWordsAdded(EMPTY, words);

/** The words that it lacks get the next ids. Its own are not read again, since they may be many and the new ones few. */
export function withWordsAdded(vocabulary: Vocabulary, words: Iterable<string>): Vocabulary {
  const known = new PerfectTable(vocabulary.ids);
  const added = new Map<number, string>();
  for (const word of words) {
    const hash = hashTerm(word);
    if (known.integers[known.find(hash)] === UNKNOWN && !added.has(hash)) added.set(hash, word);
  }
  if (added.size === 0) return vocabulary;

  const hashes = new Int32Array(vocabulary.size - 1 + added.size);
  const { cells } = vocabulary.ids;
  for (let at = 0; at < cells.length; at += 2) if (cells[at + 1] !== UNKNOWN) hashes[cells[at + 1] - 1] = cells[at];
  hashes.set([...added.keys()], vocabulary.size - 1);
  const ids = PerfectTable.of(hashes, 1);
  for (let id = 1; id <= hashes.length; id++) ids.integers[ids.find(hashes[id - 1])] = id;

  const lines = new TextEncoder().encode((vocabulary.size > 1 ? "\n" : "") + [...added.values()].join("\n"));
  const spellings = resized(vocabulary.spellings, vocabulary.spellings.length + lines.length);
  spellings.set(lines, vocabulary.spellings.length);
  return { size: hashes.length + 1, ids: ids.stored, spellings };
}

/** Every word; the one at index i has the id i + 1. */
export function wordsOf({ size, spellings }: Vocabulary): string[] {
  return size > 1 ? new TextDecoder().decode(spellings).split("\n") : [];
}

export function idsOf(vocabulary: Vocabulary): TermTable {
  return new TermTable(new PerfectTable(vocabulary.ids));
}
