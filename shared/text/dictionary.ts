import { GOES_ON, IS_WORD } from "../kernels/text/layout.ts";
import type { StoredTable } from "../tables/perfect-table.ts";
import { TermTable } from "./term-table.ts";

/** The words of a script without spaces, in normal form, as a table that can be followed a character at a time. */
export function dictionaryOf(words: Iterable<string>): StoredTable {
  const entries = new Map<string, number>();
  for (const word of words) {
    const characters = [...word];
    for (let length = 2; length <= characters.length; length++) {
      const beginning = characters.slice(0, length).join("");
      entries.set(beginning, (entries.get(beginning) ?? 0) | (length === characters.length ? IS_WORD : GOES_ON));
    }
  }
  return TermTable.of([...entries]).stored;
}
