import { readLanguageChoice } from "../lexicon-jobs/lexicon/read-folder.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { InputError, option } from "../shared/errors.ts";
import { listsToBorrow, type Resources } from "../shared/features/resources.ts";
import { describeLanguages, languageName } from "../shared/languages/codes.ts";
import { type LanguageChoice, lacksNegators } from "../shared/languages/language-choice.ts";
import type { ReadOptions } from "../shared/records/layout.ts";
import type { ResourceOptions } from "./gather-resources.ts";

type Options = ResourceOptions & Pick<ReadOptions, "onNote">;

interface Named extends LanguageChoice {
  readonly path: string;
}

/**
 * Checks the named lexicons against the languages of all the models that are to be trained. Then it gives the function that
 * picks one model's options: the lexicons of its language, and their word lists if it has none.
 */
export async function resourceChooser(
  options: Options,
  allLanguages: () => readonly string[],
): Promise<(languages: readonly string[], lent: Resources) => ResourceOptions> {
  const named: Named[] = [];
  let all: readonly string[] | undefined;
  for (const path of options.lexicons ?? []) {
    const recorded = path === "default" ? undefined : await readLanguageChoice(files, path);
    if (recorded) all ??= allLanguages();
    named.push({ path, ...recorded, language: recorded && languageToJoin({ path, ...recorded }, all ?? [], options) });
  }
  return (languages, lent) => {
    const own = named.filter(({ language }) => language === undefined || languages.includes(language));
    const lexicons = own.map(({ path }) => path);
    if (options.negators || lent.language.negators.length > 0) return { ...options, lexicons };
    const { negators, stopWords } = listsToBorrow(lent, own);
    if (!negators && languages.length > 0) options.onNote?.(lacksNegators(languages[0]));
    return { ...options, lexicons, negators, stopWords: options.stopWords ?? stopWords };
  };
}

/** Undefined if the lexicon joins every model. One that records no language was built as English, whatever its corpus was in. */
function languageToJoin({ path, language }: Named, all: readonly string[], { onNote }: Options): string | undefined {
  const built = language ?? "en";
  if (all.includes(built)) return built;
  if (all.length === 0 && built === "en") return undefined;
  const rows = all.length > 0 ? `the rows are in ${describeLanguages(all)}` : "the rows' language cannot be told";
  if (language !== undefined) {
    throw new InputError(
      `${path} is a lexicon of ${languageName(language)}, but ${rows}. Leave it out, or if they are in ` +
        `${languageName(language)}, give ${option("language", language)}.`,
    );
  }
  onNote?.(`${path} was built as English, but ${rows}. Build it again with ${option("language", all[0])}.`);
  return undefined;
}
