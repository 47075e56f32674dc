import { basename, resolve } from "node:path";
import { lexiconOf } from "../lexicon-jobs/lexicon/lexicon-of.ts";
import { readClassFolders, readLexiconFolder } from "../lexicon-jobs/lexicon/read-folder.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { InputError } from "../shared/errors.ts";
import { choiceIn } from "../shared/languages/language-choice.ts";
import type { Lexicon, LexiconEntry } from "../shared/lexicon/lexicon.ts";
import type { LexiconTable } from "../shared/lexicon/pmi.ts";
import { parseLexiconFile } from "../shared/lexicon/published.ts";
import { lexiconFiles, type ReadLexiconOptions } from "./files/lexicon-files.ts";
import { readText } from "./files/record-files.ts";

/** Reads one lexicon from a file or a folder: ours, a published one, or a table of terms and scores. */
export async function readLexicon(path: string, options: ReadLexiconOptions = {}): Promise<Lexicon> {
  const ours = await readLexiconFolder(files, path, tablesFor(options));
  const entries = ours ? Object.values(ours.entries).flat() : await readPublished(path, options);
  if (entries.length === 0) {
    throw new InputError(`${path} has no terms. Add some, or build it from a larger corpus.`);
  }
  return { ...lexiconOf(basename(resolve(path)), entries), ...choiceIn(ours?.manifest ?? {}) };
}

/** The same, or every class's lexicon from a folder that was built with classes. Those are named "folder/class". */
export async function* readLexicons(path: string, options: ReadLexiconOptions = {}): AsyncGenerator<Lexicon> {
  const classes = await readClassFolders(files, path);
  if (!classes) yield await readLexicon(path, options);
  for (const { name, folder } of classes ?? []) {
    const lexicon = await readLexicon(folder, options);
    yield { ...lexicon, name: `${basename(resolve(path))}/${name}` };
  }
}

function tablesFor({ base, unigramsOnly, withoutPairs }: ReadLexiconOptions): LexiconTable[] {
  const kind = base ? "base" : "context";
  if (unigramsOnly) return [`${kind}-unigrams`];
  return [`${kind}-unigrams`, `${kind}-bigrams`, ...(withoutPairs ? [] : ["pairs" as const])];
}

async function readPublished(path: string, options: ReadLexiconOptions): Promise<LexiconEntry[]> {
  const tables: LexiconEntry[][] = [];
  for (const file of await lexiconFiles(path, options)) tables.push(parseLexiconFile(file, await readText(file)));
  return tables.flat();
}
