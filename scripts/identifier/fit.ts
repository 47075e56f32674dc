import { LETTER_KEYS } from "../../shared/kernels/text/layout.ts";
import { UNDETERMINED } from "../../shared/languages/codes.ts";
import type { StoredIdentifier } from "../../shared/languages/identifier.ts";
import { PerfectTable } from "../../shared/tables/perfect-table.ts";
import { hashTerm } from "../../shared/text/normal-forms.ts";
import { Tokens } from "../../shared/text/tokens.ts";
import { type Frequencies, isLatin } from "./word-frequencies.ts";

export interface LanguageProfile {
  readonly code: string;
  /** Its share of all posts. */
  readonly prior: number;
  readonly words: Frequencies;
}

/** Chosen on development data. */
export const SETTINGS = {
  /** In natural log-odds for each word. */
  lean: 2,
  /** The posts that the English filter leaves are English less often than all posts are. */
  englishPrior: 0.1,
  /** A language of another script needs its letters as evidence, and must not win a text that has none by its prior. */
  otherScriptPrior: 0.1,
  /** Any language borrows English words at this rate, and those of every other at the next. */
  englishLoans: 0.02,
  otherLoans: 0.0003,
  /** Names are borrowed far more. */
  nameLoans: 0.3,
  /** The frequency of a word that a list lacks. */
  unlisted: 1e-7,
  /** What a run of letters in one language adds to its frequency in every other. */
  sharedLetters: 0.02,
  /** The table has far more English words than others, so one that it lacks is less likely to be English. */
  englishLetters: 0.3,
  /** The table keeps the words whose frequency, times the root of their language's prior, is above this, or ten times it outside Latin letters. */
  rarestWord: 1.2e-6,
  rarestEnglish: 1e-7,
  rarestLetters: 1e-4,
  /** The English filter's words are commoner than this. */
  rarestInFilter: 1e-6,
};

/** Words of Twitter itself, which posts in every language hold. */
const NEUTRAL = ["rt", "via", "http", "https"];

const EIGHTHS = 8;
/** Less evidence than this is not worth storing. */
const LEAST_EVIDENCE = 0.4;
const ENGLISH = 0;

const tokens = new Tokens();

/** `profiles` start with English. */
export function fitIdentifier(
  profiles: readonly LanguageProfile[],
  names: ReadonlyMap<string, number>,
  settings = SETTINGS,
): StoredIdentifier {
  const priors = profiles.map(({ prior }) => prior);
  const evidence = new Map<number, number[]>();
  const filtered: [hash: number, frequency: number][] = [];

  const letters = profiles.map(({ words }, at) => lettersOf(words, at === ENGLISH ? settings.englishLetters : 1));
  for (const key of keysAbove(letters, () => settings.rarestLetters)) {
    const frequencies = letters.map((each) => each.get(key) ?? 0);
    evidence.set(key, evidenceOf(frequencies, settings.sharedLetters * Math.max(...frequencies) + 3e-6));
  }

  const leastFor = (at: number, word: string): number =>
    at === ENGLISH ? settings.rarestEnglish : (settings.rarestWord * (isLatin(word) ? 1 : 10)) / Math.sqrt(priors[at]);
  const lists = profiles.map(({ words }) => words);
  for (const word of keysAbove(lists, leastFor)) {
    const frequencies = lists.map((each) => each.get(word) ?? 0);
    const borrowed = settings.otherLoans + settings.nameLoans * (names.get(word) ?? 0) ** 4;
    const loans = settings.englishLoans * frequencies[ENGLISH] + borrowed * Math.max(...frequencies);
    const hash = hashTerm(word);
    evidence.set(hash, evidenceOf(frequencies, loans + settings.unlisted));
    const [own, ...others] = frequencies.map((frequency, at) => frequency * priors[at]);
    if (frequencies[ENGLISH] > settings.rarestInFilter && own > Math.max(...others)) {
      filtered.push([hash, own]);
    }
  }
  for (const word of NEUTRAL) evidence.set(hashTerm(word), []);
  const english = new Uint8Array(2 ** 16);
  // Where two words share a place, the commoner gets it.
  for (const [hash] of filtered.sort((a, b) => a[1] - b[1])) english[hash >>> 16] = hash;
  return {
    codes: [UNDETERMINED, ...profiles.map(({ code }) => code)],
    priors: Int16Array.from([1e-30, ...profiles.map((profile) => priorOf(profile, settings))], (prior) =>
      Math.round(EIGHTHS * Math.log(prior)),
    ),
    lean: Math.round(EIGHTHS * settings.lean),
    ...pack(evidence),
    english,
  };
}

function priorOf({ code, prior, words }: LanguageProfile, settings: typeof SETTINGS): number {
  if (code === "en") return prior * settings.englishPrior;
  return [...words.keys()].some(isLatin) ? prior : prior * settings.otherScriptPrior;
}

function keysAbove<Key>(tables: readonly Map<Key, number>[], leastFor: (at: number, key: Key) => number): Set<Key> {
  return new Set(
    tables.flatMap((table, at) => [...table].filter(([key, value]) => value > leastFor(at, key)).map(([key]) => key)),
  );
}

/** Each language that gains on one that has only the `floor`, and then its gain. */
function evidenceOf(frequencies: readonly number[], floor: number): number[] {
  return frequencies.flatMap((frequency, at) => {
    const gain = Math.log1p(frequency / floor);
    // In quarters, so that more keys share a list.
    return gain < LEAST_EVIDENCE ? [] : [at + 1, 2 * Math.round((EIGHTHS * gain) / 2)];
  });
}

/** The frequency of each key of the words' letters. Only rare words are judged by them, so common ones count less. */
function lettersOf(words: Frequencies, sum: number): Map<number, number> {
  const weights = new Map<number, number>();
  let total = 0;
  for (const [word, frequency] of words) {
    const count = tokens.setForm(word).memory.kernels.keyLetters(0);
    const weight = Math.sqrt(frequency);
    for (const key of tokens.memory.integers.subarray(LETTER_KEYS / 4, LETTER_KEYS / 4 + count)) {
      weights.set(key, (weights.get(key) ?? 0) + weight);
    }
    total += count * weight;
  }
  return new Map(Array.from(weights, ([key, weight]) => [key, (sum * weight) / total]));
}

/** Stores each different list once. The first is the empty one of every absent key. */
function pack(lists: ReadonlyMap<number, readonly number[]>): Pick<StoredIdentifier, "keys" | "evidence"> {
  const table = PerfectTable.of([...lists.keys()], 1);
  const starts = new Map<string, number>();
  const bytes = [0];
  for (const [key, list] of lists) {
    const name = list.join();
    if (!starts.has(name)) {
      starts.set(name, bytes.length);
      bytes.push(...list, 0);
    }
    table.integers[table.find(key)] = starts.get(name) as number;
  }
  return { keys: table.stored, evidence: Uint8Array.from(bytes) };
}
