import { InputError, option } from "../errors.ts";
import type { Language } from "../text/language.ts";
import { TermReader } from "../text/term-reader.ts";
import { checkLanguage, describeLanguages, languageName } from "./codes.ts";
import { LANGUAGES_WITH_RULES, loadRules } from "./load-rules.ts";

export interface WordLists {
  /** The words that negate, in place of the language's own. A language that has no rules has none without them. */
  readonly negators?: readonly string[];
  /** The function words, likewise. */
  readonly stopWords?: readonly string[];
}

/** How a user names the way to read some texts. It is plain data, so tasks and manifests hold it. */
export interface LanguageChoice extends WordLists {
  /** An ISO 639-1 code. None means English. */
  readonly language?: string;
}

const NO_RULES: Language = { negators: [], stopWords: [], contrasts: [], intensifiers: [] };

/** The choice among some settings, with its code checked, and with no key for what was not given. */
export function choiceIn({ language, negators, stopWords }: LanguageChoice): LanguageChoice {
  return {
    ...(language !== undefined && { language: checkLanguage(language) }),
    ...(negators && { negators }),
    ...(stopWords && { stopWords }),
  };
}

export async function languageOf(choice: LanguageChoice): Promise<Language> {
  const rules = await loadRules(checkLanguage(choice.language ?? "en"));
  return withLists(rules?.language ?? NO_RULES, choice);
}

export function withLists(language: Language, { negators, stopWords }: WordLists): Language {
  if (!negators && !stopWords) return language;
  const reader = new TermReader(language);
  const normal = (words: readonly string[]): string[] => words.flatMap((word) => reader.forms(word));
  return {
    ...language,
    ...(negators && { negators: normal(negators) }),
    ...(stopWords && { stopWords: normal(stopWords) }),
  };
}

export const lacksNegators = (code: string): string =>
  `Undertone has no negators for ${languageName(code)}. List them with ${option("negators")}, and its function words ` +
  `with ${option("stopWords")}.`;

/** For work that is about negated contexts. */
export function requireNegators({ language = "en", negators }: LanguageChoice): void {
  if (!negators && !LANGUAGES_WITH_RULES.includes(language)) throw new InputError(lacksNegators(language));
}

/** What the user gave, and for the rest what some lexicons record. */
export function choiceFor(lexicons: readonly LanguageChoice[], given: LanguageChoice): LanguageChoice {
  const own = choiceIn(given);
  const recorded = [...new Set(lexicons.flatMap(({ language }) => language ?? []))];
  if (!own.language && recorded.length > 1) {
    throw new InputError(
      `The lexicons are of ${describeLanguages(recorded)}. Choose one language with ${option("language")}.`,
    );
  }
  const { language = recorded[0] } = own;
  const alike = lexicons.filter((lexicon) => lexicon.language === language);
  return Object.assign({}, ...alike.map(choiceIn).toReversed(), own);
}
