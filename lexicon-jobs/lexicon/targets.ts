import { LEXICON_TABLES, type LexiconTable } from "../../shared/lexicon/pmi.ts";
import { type Tally, tallyAgainstRest } from "../../shared/lexicon/tally.ts";
import { classFolders } from "./class-folders.ts";

/** One of the lexicons that a build writes. */
export interface Target {
  /** Undefined for a sentiment lexicon, as is its subfolder. */
  readonly class?: string;
  readonly subfolder?: string;
  readonly tally: Tally;
}

export interface TargetTable extends Pick<Target, "subfolder"> {
  readonly table: LexiconTable;
}

/** The one sentiment lexicon, or one for each of the user's classes. */
export function targetsOf(tally: Tally): Target[] {
  if (!tally.classes) return [{ tally }];
  const subfolders = classFolders(tally.classes.map(({ name }) => name));
  return tally.classes.map((own, at) => ({
    class: own.name,
    subfolder: subfolders[at],
    tally: tallyAgainstRest(tally, own),
  }));
}

/** Every table that a build writes, lexicon by lexicon. */
export const tablesOf = (tally: Tally): TargetTable[] =>
  targetsOf(tally).flatMap(({ subfolder }) => LEXICON_TABLES.map((table) => ({ subfolder, table })));

export const folderOf = (parent: string, { subfolder }: Pick<Target, "subfolder">): string =>
  subfolder === undefined ? parent : `${parent}/${subfolder}`;
