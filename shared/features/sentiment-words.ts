import { combine, hashText } from "../tables/hash.ts";
import type { TextGroup } from "./feature-group.ts";
import { type IndexedLexicon, scoreOf } from "./indexed-lexicon.ts";
import type { ParsedTokens } from "./parsed-tokens.ts";
import type { TokenFeature } from "./token-counts.ts";

// The lexico-syntactic features of Han and Kavuluru §4.

const [WITH_TAG, DEPENDENT, GOVERNOR] = ["word with tag", "dependent", "governor"].map(hashText);

/** Whether a manual lexicon has the word. An automatic one has nearly every word, so there it needs a score beyond the typical. */
function isSentimentWord(lexicons: readonly IndexedLexicon[], tokens: ParsedTokens, index: number): boolean {
  return lexicons.some((lexicon) => Math.abs(scoreOf(lexicon, tokens, index)) > (lexicon.isManual ? 0 : 1));
}

export function wordWithTag(lexicons: readonly IndexedLexicon[]): TokenFeature {
  return (tokens, index) =>
    isSentimentWord(lexicons, tokens, index) ? combine(WITH_TAG + tokens.tags[index], tokens.hashes[index]) : 0;
}

/** A feature for each sentiment word with each of its dependency relations, and its role there: dependent or governor. */
export function wordWithDependency(lexicons: readonly IndexedLexicon[], value: number): TextGroup {
  return {
    name: "word-dependencies",
    scope: "text",
    emit(tokens, sink) {
      const { ownCount, hashes, heads, relations } = tokens;
      const emitRole = (word: number, role: number): void => {
        if (word < 0 || !isSentimentWord(lexicons, tokens, word)) return;
        sink.focus(word, word, 1);
        sink.add(combine(role, hashes[word]), value);
      };
      for (let index = 0; index < ownCount; index++) {
        emitRole(index, DEPENDENT + relations[index]);
        emitRole(heads[index], GOVERNOR + relations[index]);
      }
    },
  };
}
