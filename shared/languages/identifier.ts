import type { StoredTable } from "../tables/perfect-table.ts";
import type { Tokens } from "../text/tokens.ts";

/** A naive Bayes model of languages. Its numbers are logarithms, in eighths. */
export interface StoredIdentifier {
  /** The languages' codes. The first is "und", whose prior is too low for it ever to lead, and the second English. */
  readonly codes: readonly string[];
  readonly priors: Int16Array;
  /** What a language that the caller expects gains with each word that it has. A mixed text then goes to it. */
  readonly lean: number;
  /** For a word, or a key of its letters: where its list starts in `evidence`. */
  readonly keys: StoredTable;
  /** Lists of pairs, a language and what it gains, each ended by a 0. */
  readonly evidence: Uint8Array;
  /** A filter of the common words whose likeliest language is English: a hash's low byte, at its high 16 bits. */
  readonly english: Uint8Array;
}

/** Tells the language of the text that was last added to some tokens. */
export class Identifier {
  private readonly tokens: Tokens;
  private readonly codes: readonly string[];
  private readonly address: number;

  /** Where the words say little, it leans toward the `expected` languages. */
  constructor(
    { codes, priors, lean, keys, evidence, english }: StoredIdentifier,
    tokens: Tokens,
    expected: readonly string[],
  ) {
    this.tokens = tokens;
    this.codes = codes;
    // The kernel reads four languages at a step.
    const length = 4 * Math.ceil(codes.length / 4);
    const padded = Int32Array.from({ length }, (_, at) => priors[at] ?? priors[0]);
    const leans = Int32Array.from({ length }, (_, at) => (expected.includes(codes[at]) ? lean : 0));
    const tables = [evidence, english, padded, leans].map((table) => tokens.memory.place(table));
    this.address = tokens.memory.place(Int32Array.of(tokens.memory.placeTable(keys), ...tables, length));
  }

  identify(): string {
    const { memory, textStarts, textCount, ownCount } = this.tokens;
    return this.codes[memory.kernels.identify(this.address, textStarts[textCount - 1], ownCount)];
  }
}
