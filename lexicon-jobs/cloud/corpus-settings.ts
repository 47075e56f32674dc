import { atPlace, InputError } from "../../shared/errors.ts";
import { type LexiconSettings, ownClassesOf } from "../lexicon/settings.ts";
import type { Bucket, Entry } from "./bucket.ts";
import { CorpusSettings, readSettings } from "./settings-files.ts";

/**
 * Gives a function that finds a corpus file's settings. They are the nearest ones, with the classes of the corpus's top
 * folder, since counts add up only if they are of the same classes in the same order.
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
  if (!classes) return nearest;
  // Files that share settings get the same object, so that the job stores it once.
  const all = [top, ...named.keys()].map(nearest);
  const withClasses = new Map(all.map((own) => [own, { ...own, classes }]));
  return (key) => withClasses.get(nearest(key)) ?? { classes };
}
