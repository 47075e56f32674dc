import { withCapacity } from "../tables/grow.ts";
import { PerfectTable, type StoredTable } from "../tables/perfect-table.ts";
import { hashTerm } from "../text/normal-forms.ts";
import { ALL_CAPS, ELONGATED, EMOJI, EMOTICON, type Tokens } from "../text/tokens.ts";

/** Empty rows before the first word and after the last, so that looking at neighbours needs no test. */
export const PADDING = 2;

/** What the tagger and the parser know of a text's words. Word i is at `i + PADDING` in each array. */
export interface Words {
  count: number;
  /** The hashes of the normal forms. */
  forms: Int32Array;
  /** The kind of token, and its use of capitals. */
  shapes: Int32Array;
  profiles: Int32Array;
  /** The first two and the last four bytes. */
  beginnings: Int32Array;
  endings: Int32Array;
}

/** A likely tag of a word, and how likely it is. */
export interface Guess {
  readonly tag: number;
  readonly probability: number;
}

const GUESS_COUNT = 3;
const GUESS_BITS = 7;
const PROBABILITY_STEPS = [
  [0.5, 0.75, 0.92],
  [0.04, 0.12, 0.25],
  [0.02, 0.06, 0.12],
];

/** A profile is what a large corpus tells of a word, in 32 bits: its likeliest tags, best first, and its cluster. */
export function profileOf(guesses: readonly Guess[], cluster: number): number {
  return guesses.slice(0, GUESS_COUNT).reduce(
    (profile, { tag, probability }, rank) => {
      const level = PROBABILITY_STEPS[rank].filter((step) => probability >= step).length;
      return rank > 0 && level === 0 ? profile : profile | (((tag + 1) | (level << 5)) << (rank * GUESS_BITS));
    },
    cluster << (GUESS_COUNT * GUESS_BITS),
  );
}

export const guessOf = (profile: number, rank: number): number => (profile >> (rank * GUESS_BITS)) & 0x7f;
export const likeliestTag = (profile: number): number => profile & 0x1f;
export const likeliestTwo = (profile: number): number => profile & 0xf9f;
export const clusterOf = (profile: number): number => profile >>> (GUESS_COUNT * GUESS_BITS);

const COLUMNS = ["forms", "shapes", "profiles", "beginnings", "endings"] as const;
const CAPITALISED = 4;

/** Describes tokens by their hashes and bytes alone, so it serves a model with any vocabulary. */
export class WordReader {
  private readonly profiles: PerfectTable;
  /** Every emoji is read as this, since the annotated texts are older than emoji. */
  private readonly smiley = hashTerm(":)");
  private readonly words: Words = {
    count: 0,
    forms: new Int32Array(0),
    shapes: new Int32Array(0),
    profiles: new Int32Array(0),
    beginnings: new Int32Array(0),
    endings: new Int32Array(0),
  };

  constructor(profiles: StoredTable) {
    this.profiles = new PerfectTable(profiles);
  }

  /** The result is reused from text to text. */
  read({ ownCount, hashes, kinds, flags, forms, offsets, memory, starts }: Tokens): Words {
    const { input } = memory;
    const { words, profiles } = this;
    const length = ownCount + 2 * PADDING;
    if (length > words.forms.length) for (const column of COLUMNS) words[column] = withCapacity(words[column], length);
    words.count = ownCount;
    for (let index = 0, at = PADDING; index < ownCount; index++, at++) {
      const start = offsets[index];
      const end = offsets[index + 1];
      const first = input[starts[index]];
      const isEmoji = kinds[index] === EMOJI;
      const kind = isEmoji ? EMOTICON : kinds[index];
      const form = isEmoji ? this.smiley : hashes[index];
      const capital = first >= 0x41 && first <= 0x5a ? CAPITALISED : 0;
      let ending = 0;
      for (let byte = Math.max(start, end - 4); byte < end; byte++) ending = (ending << 8) | forms[byte];
      words.forms[at] = form;
      words.shapes[at] = ((kind + 1) << 3) | capital | (flags[index] & (ALL_CAPS | ELONGATED));
      words.profiles[at] = profiles.integers[profiles.find(form)];
      words.beginnings[at] = (forms[start] << 8) | (end - start > 1 ? forms[start + 1] : 0);
      words.endings[at] = ending;
    }
    for (let at = ownCount + PADDING; at < length; at++) {
      words.forms[at] = words.shapes[at] = words.profiles[at] = words.endings[at] = 0;
    }
    return words;
  }

  /** The same, to keep. */
  readCopy(tokens: Tokens): Words {
    const copy = { ...this.read(tokens) };
    for (const column of COLUMNS) copy[column] = copy[column].slice(0, copy.count + 2 * PADDING);
    return copy;
  }
}
