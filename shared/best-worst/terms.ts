import { InputError } from "../errors.ts";
import { type Lexicon, type LexiconEntry, splitContext } from "../lexicon/lexicon.ts";
import type { Language } from "../text/language.ts";
import { AFFIRMATIVE, NEGATED_FIRST } from "../text/tokens.ts";

const BIN_COUNT = 10;
/** The two bins nearest to 0 give fewer terms, or neutral words would fill the list. */
const NEUTRAL_SHARE = 0.4;
const NEGATED_SHARE = 0.25;

const frequencyOf = ({ positive = 0, negative = 0 }: LexiconEntry): number => positive + negative;

/**
 * Terms worth annotating (Kiritchenko et al. §6.1.2): the commonest in each tenth of a lexicon's range of scores.
 * A negated word comes with its commonest negator.
 */
export function chooseTerms(lexicon: Lexicon, language: Language, perBin: number): string[] {
  if (lexicon.kind !== "automatic") {
    throw new InputError(`${lexicon.name} has no counts to choose terms by. Give a lexicon made by "lexicon build".`);
  }
  const functionWords = new Set([...language.stopWords, ...language.negators]);
  const candidates = lexicon.entries
    .filter(({ term }) => /^\p{L}[\p{L}\p{M}]*(_NEGFIRST)?$/u.test(term) && !functionWords.has(splitContext(term)[0]))
    .sort((a, b) => frequencyOf(b) - frequencyOf(a));
  const lowest = candidates.reduce((least, { score }) => Math.min(least, score), Infinity);
  const width = (candidates.reduce((most, { score }) => Math.max(most, score), -Infinity) - lowest) / BIN_COUNT || 1;
  const negators = commonestNegators(lexicon, language);
  const usual = language.negators.includes("not") ? "not" : language.negators.at(0);
  function negated(word: string): string[] {
    const negator = negators.get(word) ?? usual;
    if (negator === undefined) return [];
    const pair = language.negates === "backward" ? [word, negator] : [negator, word];
    return [pair.join(language.dictionary || (language.elides && negator.endsWith("'")) ? "" : " ")];
  }

  return Array.from({ length: BIN_COUNT }).flatMap((_, bin) => {
    const words = candidates
      .filter(({ score }) => Math.min(BIN_COUNT - 1, Math.floor((score - lowest) / width)) === bin)
      .map(({ term }) => splitContext(term));
    const quota = perBin * (Math.abs(lowest + (bin + 0.5) * width) <= width ? NEUTRAL_SHARE : 1);
    const commonest = (wanted: number, count: number): string[] =>
      words.flatMap(([word, context]) => (context === wanted ? word : [])).slice(0, Math.round(count));
    return [...commonest(AFFIRMATIVE, quota), ...commonest(NEGATED_FIRST, quota * NEGATED_SHARE).flatMap(negated)];
  });
}

/** By the word that they negate. */
function commonestNegators({ entries }: Lexicon, { negators, negates }: Language): Map<string, string> {
  const isNegator = new Set(negators);
  const place = negates === "backward" ? 1 : 0;
  return new Map(
    entries
      .filter(({ term }) => term.includes(" ") && isNegator.has(term.split(" ")[place]))
      .sort((a, b) => frequencyOf(a) - frequencyOf(b))
      .map(({ term }) => term.split(" "))
      .map((words) => [splitContext(words[1 - place])[0], words[place]]),
  );
}
