import { atPlace, InputError } from "../../shared/errors.ts";
import { choiceIn, type LanguageChoice } from "../../shared/languages/language-choice.ts";
import { checkedChoice, type LexiconSettings, ownClassesOf } from "../lexicon/settings.ts";
import type { Bucket, Entry } from "./bucket.ts";
import { CorpusSettings, readSettings } from "./settings-files.ts";

/**
 * Gives a function that finds a corpus file's settings. They are the nearest ones, with the classes and the language of the
 * corpus's top folder, since counts add up only if they are of one language, and of the same classes in the same order.
 */
export async function readCorpusSettings(
  bucket: Bucket,
  top: string,
  entries: readonly Entry[],
): Promise<(key: string) => LexiconSettings> {
  const nearest = await readSettings((entry) => bucket.pinned(entry), entries, CorpusSettings);
  const named = new Map(entries.map(({ key }) => [key, atPlace(key, () => ownClassesOf(nearest(key)))]));
  const classes = ownClassesOf(nearest(top));
  for (const [key, own] of named) {
    if (own && String(own.toSorted()) !== String(classes?.toSorted()))
      throw new InputError(`${key} names other classes than its corpus has. List them in ${top}settings.json.`);
  }
  const choice = choiceIn(nearest(top));
  for (const key of named.keys()) {
    if (!agrees(choiceIn(nearest(key)), { language: "en", ...choice })) {
      throw new InputError(
        `${key} names another language, or other word lists, than its corpus has. Name them in ${top}settings.json, ` +
          "or move these files to a corpus of their own.",
      );
    }
    atPlace(key, () => checkedChoice({ ...nearest(key), ...choice }));
  }
  const common = { ...choice, ...(classes && { classes }) };
  // Files that share settings get the same object, so that the job stores it once.
  const all = [top, ...named.keys()].map(nearest);
  const completed = new Map(all.map((own) => [own, { ...own, ...common }]));
  return (key) => completed.get(nearest(key)) ?? common;
}

const agrees = (own: LanguageChoice, corpus: LanguageChoice): boolean =>
  Object.entries(own).every(([name, value]) => String(value) === String(corpus[name as keyof LanguageChoice]));
