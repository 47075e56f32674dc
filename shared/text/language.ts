import { BACKWARD, EITHER_WAY } from "../kernels/text/layout.ts";
import type { StoredTable } from "../tables/perfect-table.ts";
import { CONTRAST, INTENSIFIER, NEGATOR, STOP_WORD } from "./tokens.ts";

export const NEGATIONS = { backward: BACKWARD, "either way": EITHER_WAY };

/**
 * How a language splits into words, and the lists that give words a part in the sentence, in normal form.
 * A model keeps the one that it was trained with.
 */
export interface Language {
  readonly negators: readonly string[];
  /** Function words. Negation leaves them unmarked, as NRC's lexicons do. */
  readonly stopWords: readonly string[];
  /** What follows one of these outweighs what came before it. */
  readonly contrasts: readonly string[];
  readonly intensifiers: readonly string[];
  /**
   * By default a negator negates what follows it. "Either way", one that ends its clause negates what precedes it,
   * and one that is also a function word negates the verb just before it.
   */
  readonly negates?: keyof typeof NEGATIONS;
  /** Whether a word ends after an apostrophe, as in "l'amour". */
  readonly elides?: boolean;
  /** Whether a word loses Arabic's vowel marks and stretching lines, and a kana takes in the mark that voices it. */
  readonly foldsMarks?: boolean;
  /** For a script without spaces: its words, and their beginnings, as `dictionaryOf` lays them out. */
  readonly dictionary?: StoredTable;
}

/** Each word of a language's lists, with the flags that they give it. */
export function rolesOf({ negators, stopWords, contrasts, intensifiers }: Language): Map<string, number> {
  const roles = new Map<string, number>();
  const lists = [
    [negators, NEGATOR],
    [stopWords, STOP_WORD],
    [contrasts, CONTRAST],
    [intensifiers, INTENSIFIER],
  ] as const;
  for (const [words, role] of lists) for (const word of words) roles.set(word, (roles.get(word) ?? 0) | role);
  return roles;
}

/** A word with the language's nth negator. */
export const denial = ({ negators, negates }: Language, word: string, nth: number): string =>
  negates === "backward" ? `${word} ${negators[nth]}` : `${negators[nth]} ${word}`;
