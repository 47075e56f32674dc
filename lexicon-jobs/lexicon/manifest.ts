import { InputError } from "../../shared/errors.ts";
import type { LanguageChoice } from "../../shared/languages/language-choice.ts";
import { LEXICON_TABLES, type LexiconTable, type Smoothing } from "../../shared/lexicon/pmi.ts";
import type { LabelSource } from "../../shared/lexicon/seeds.ts";
import type { Tally } from "../../shared/lexicon/tally.ts";

export const MANIFEST = "manifest.json";
export const LEXICON_FORMAT = "undertone-lexicon";
/** The format of a folder that has no tables of its own, but a lexicon for each class. */
export const CLASSES_FORMAT = "undertone-class-lexicons";
export const LEXICON_VERSION = 1;

export const tableFile = (table: LexiconTable): string => `${table}.tsv`;
export const LEXICON_FILES = [...LEXICON_TABLES.map(tableFile), MANIFEST];

/** It holds no time, path or shard count, so that the same corpus always gives the same bytes. */
export interface LexiconManifest extends LanguageChoice {
  readonly format: typeof LEXICON_FORMAT | typeof CLASSES_FORMAT;
  readonly version: typeof LEXICON_VERSION;
  readonly labels: readonly LabelSource[];
  readonly minCount: number;
  readonly tally: Tally;
  /** Each table's number of lines. With `classes`, the sum over their lexicons. */
  readonly entries: Record<LexiconTable, number>;
  /** In a class's lexicon: the class that is its positive side. */
  readonly class?: string;
  /** In the folder above those: each class, and the subfolder with its lexicon. */
  readonly classes?: readonly ClassFolder[];
}

export interface ClassFolder {
  readonly name: string;
  readonly folder: string;
}

/** A class is usually much smaller than the rest. */
export const smoothingOf = (lexicon: Pick<LexiconManifest, "class">): Smoothing =>
  lexicon.class === undefined ? "even" : "proportional";

export const START_AFRESH = "Restore the folder from a copy, or delete it and build the lexicon again.";

export const damagedManifest = (name: string): InputError =>
  new InputError(`${name} is damaged, or is not a lexicon's. ${START_AFRESH}`);

/** Undefined if the text does not say that it is a lexicon's manifest. */
export function parseManifest(name: string, text: string): LexiconManifest | undefined {
  const { format, version = 0, tally, entries, ...rest } = jsonOrNothing(text) ?? {};
  if (format !== LEXICON_FORMAT && format !== CLASSES_FORMAT) return undefined;
  if (version > LEXICON_VERSION) {
    throw new InputError(
      `${name} is of lexicon version ${version}, and this release reads version ${LEXICON_VERSION}. Upgrade Undertone.`,
    );
  }
  const counts = [tally?.positiveTokens, tally?.negativeTokens, ...LEXICON_TABLES.map((table) => entries?.[table])];
  if (version !== LEXICON_VERSION || !counts.every(Number.isInteger)) throw damagedManifest(name);
  if (format === CLASSES_FORMAT && !areClassFolders(rest.classes)) throw damagedManifest(name);
  if (!isChoice(rest)) throw damagedManifest(name);
  return { format, version, tally, entries, ...rest } as LexiconManifest;
}

const isChoice = ({ language = "en", negators = [], stopWords = [] }: LanguageChoice): boolean =>
  typeof language === "string" &&
  /^[a-z]{2}$/.test(language) &&
  [negators, stopWords].every((words) => Array.isArray(words) && words.every((word) => typeof word === "string"));

/** A dot or a slash could lead out of the folder. */
const areClassFolders = (classes: unknown): boolean =>
  Array.isArray(classes) &&
  classes.length > 0 &&
  classes.every(
    (each) => typeof each?.name === "string" && typeof each.folder === "string" && /^[^./\\]+$/.test(each.folder),
  );

function jsonOrNothing(text: string): Partial<LexiconManifest> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
