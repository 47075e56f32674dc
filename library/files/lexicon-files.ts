import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { explainFileError } from "../../lexicon-jobs/local/file-errors.ts";
import { statIfPresent } from "../../lexicon-jobs/local/file-store.ts";
import { InputError } from "../../shared/errors.ts";

export interface ReadLexiconOptions {
  /** From a folder that has both, take the files that ignore negation instead of AffLex and NegLex. */
  readonly base?: boolean;
  /** Leave a folder's files of bigrams and pairs unread. */
  readonly unigramsOnly?: boolean;
  /** Leave its file of pairs unread. */
  readonly withoutPairs?: boolean;
}

const TABLE = /\.(txt|tsv|tab|csv|tff)(\.gz)?$/i;
/** What authors pack beside a lexicon. */
const NOT_DATA =
  /^[.~]|readme|licen[cs]e|copying|^sentimenthashtags|^emoji_utf8_lexicon|senselevel|ForVariousLanguages/i;
const CONTEXT_FILE = /^context-(uni|bi)grams|AFFLEX-NEGLEX/i;
const BASE_FILE = /^base-(uni|bi)grams|grams-pmilexicon/i;
const PAIRS_FILE = /^pairs[.-]/i;

/** The files that hold the lexicon at this path. */
export async function lexiconFiles(
  path: string,
  { base, unigramsOnly, withoutPairs }: ReadLexiconOptions,
): Promise<string[]> {
  if (!(await isFolder(path))) return [path];
  const names = await dataFiles(path, TABLE);
  const named = (pattern: RegExp): string[] => names.filter((name) => pattern.test(name));
  const inFolder = (name: string): string => join(path, name);
  const [bases, contexts] = [named(BASE_FILE), named(CONTEXT_FILE)];
  if (bases.length + contexts.length === 0) return names.map(inFolder);
  if (base && bases.length === 0) throw new InputError(`${path} has no base files, only AffLex and NegLex.`);
  // Unigrams first, then bigrams.
  const counted = (base || contexts.length === 0 ? bases : contexts).toReversed();
  if (unigramsOnly) return counted.filter((name) => /unigrams/i.test(name)).map(inFolder);
  return [...counted, ...(withoutPairs ? [] : named(PAIRS_FILE))].map(inFolder);
}

/** Whether this is a folder with a base lexicon beside AffLex and NegLex. */
export async function hasBaseLexicon(path: string): Promise<boolean> {
  const names = (await isFolder(path)) ? await dataFiles(path, TABLE) : [];
  return [BASE_FILE, CONTEXT_FILE].every((pattern) => names.some((name) => pattern.test(name)));
}

/** The file of word clusters at this path. */
export async function clusterFile(path: string): Promise<string> {
  if (!(await isFolder(path))) return path;
  const [name, ...others] = await dataFiles(path, /^/);
  if (others.length > 0) throw new InputError(`${path} holds several files. Name the one with the clusters.`);
  return join(path, name);
}

const isFolder = async (path: string): Promise<boolean> => (await statIfPresent(path))?.isDirectory() ?? false;

/** In order of name. A file that lies beside its own gzipped copy is listed once. */
async function dataFiles(folder: string, pattern: RegExp): Promise<string[]> {
  const all = await readdir(folder, { withFileTypes: true }).catch((error) => {
    throw explainFileError(error, "read", folder);
  });
  const names = all.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const found = names.filter(
    (name) =>
      pattern.test(name) && !NOT_DATA.test(name) && !(name.endsWith(".gz") && names.includes(name.slice(0, -3))),
  );
  if (found.length === 0)
    throw new InputError(`${folder} holds no lexicon file. Name a file, or the folder that it is in.`);
  return found.sort();
}
