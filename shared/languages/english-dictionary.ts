import { TermTable } from "../text/term-table.ts";
import { type Tokens, WORD } from "../text/tokens.ts";
import { ENGLISH } from "./rules/en.ts";

/** Han and Kavuluru's test of English (§3), by a dictionary: SCOWL's 39,000 commonest words. */
export class EnglishDictionary {
  private readonly words: TermTable;

  private constructor(words: readonly string[]) {
    this.words = TermTable.of([...words, ...ENGLISH.stopWords, ...ENGLISH.negators].map((word) => [word, 1]));
  }

  static async load(): Promise<EnglishDictionary> {
    const { COMMON_WORDS } = await import("./common-words.ts");
    return new EnglishDictionary(COMMON_WORDS);
  }

  /** The share of a post's words that are English; 1 if it has none. */
  share({ count, hashes, kinds }: Tokens): number {
    let words = 0;
    let english = 0;
    for (let index = 0; index < count; index++) {
      if (kinds[index] !== WORD) continue;
      words++;
      if (this.words.get(hashes[index]) !== 0) english++;
    }
    return words === 0 ? 1 : english / words;
  }
}
