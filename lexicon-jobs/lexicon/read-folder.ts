import { InputError, listed } from "../../shared/errors.ts";
import { NEWLINE } from "../../shared/kernels/ascii.ts";
import { choiceIn, type LanguageChoice } from "../../shared/languages/language-choice.ts";
import type { LexiconEntry } from "../../shared/lexicon/lexicon.ts";
import { parseLines } from "../../shared/lexicon/lexicon-file.ts";
import { LEXICON_TABLES, type LexiconTable } from "../../shared/lexicon/pmi.ts";
import { COUNTED_COLUMNS, parseCountedLine, termOfLine } from "../../shared/lexicon/table-line.ts";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import { asBuffer, linesOf } from "../../shared/records/byte-streams.ts";
import { openText } from "../../shared/records/read/decode.ts";
import { collect, mapAll } from "../in-order.ts";
import type { Store } from "../store.ts";
import {
  type ClassFolder,
  damagedManifest,
  type LexiconManifest,
  MANIFEST,
  parseManifest,
  START_AFRESH,
  tableFile,
} from "./manifest.ts";

/** A store that tells what it holds: `stat` gives undefined for a key that it lacks. */
export type FolderStore = Pick<Store, "read"> & { stat(key: string): Promise<object | undefined> };

/** A finished build waits in this subfolder while its files move into place. Readers look there first. */
export const INCOMING = ".undertone-incoming";

export interface LexiconFolder {
  readonly manifest: LexiconManifest;
  /** The entries of each table that was asked for. */
  readonly entries: Partial<Record<LexiconTable, LexiconEntry[]>>;
}

/** The key of one of a lexicon's files, which its owner may have gzipped. */
async function findFile(store: FolderStore, folder: string, name: string): Promise<string | undefined> {
  for (const place of [`${INCOMING}/${name}`, name, `${name}.gz`]) {
    if (await store.stat(keyIn(folder, place))) return keyIn(folder, place);
  }
  return undefined;
}

const bytesOf = (store: FolderStore, key: string): Promise<ByteStream> =>
  openText(key, store.read(key), { encoding: "utf-8" });
const keyIn = (folder: string, name: string): string => folder.replace(/\/*$/, "/") + name;

/**
 * Reads some tables of a folder that "lexicon build" wrote, and refuses the folder unless every table is whole.
 * Undefined for any other folder.
 */
export async function readLexiconFolder(
  store: FolderStore,
  folder: string,
  wanted: readonly LexiconTable[] = [],
  isKept: (term: string) => boolean = () => true,
): Promise<LexiconFolder | undefined> {
  return betweenBuilds(store, folder, () => readOnce(store, folder, wanted, isKept));
}

async function betweenBuilds<T>(store: FolderStore, folder: string, read: () => Promise<T>): Promise<T> {
  const stamp = (): Promise<string> => manifestFile(store, folder).then(JSON.stringify, String);
  for (;;) {
    const before = await stamp();
    const reading = read();
    await Promise.allSettled([reading]);
    // A manifest that has changed means that a build replaced the lexicon meanwhile, so it is read again.
    if ((await stamp()) === before) return reading;
  }
}

/** The same, where only such a folder will do. */
export async function requireLexiconFolder(...request: Parameters<typeof readLexiconFolder>): Promise<LexiconFolder> {
  const found = await readLexiconFolder(...request);
  if (found) return found;
  throw new InputError(`${request[1]} is not a lexicon: it has no ${MANIFEST}. Give a folder made by "lexicon build".`);
}

/** The language and the word lists that a folder records. Undefined unless "lexicon build" wrote it. */
export async function readLanguageChoice(store: FolderStore, folder: string): Promise<LanguageChoice | undefined> {
  const manifest = await betweenBuilds(store, folder, () => readManifest(store, folder));
  return manifest && choiceIn(manifest);
}

/** Each class and the path of its lexicon, if the folder was built with classes. */
export async function readClassFolders(store: FolderStore, folder: string): Promise<ClassFolder[] | undefined> {
  const { classes } = (await betweenBuilds(store, folder, () => readManifest(store, folder))) ?? {};
  if (!classes) return undefined;
  return mapAll(classes, async ({ name, folder: subfolder }) => {
    const waiting = keyIn(folder, `${INCOMING}/${subfolder}`);
    return { name, folder: (await store.stat(`${waiting}/${MANIFEST}`)) ? waiting : keyIn(folder, subfolder) };
  });
}

async function readOnce(
  store: FolderStore,
  folder: string,
  wanted: readonly LexiconTable[],
  isKept: (term: string) => boolean,
): Promise<LexiconFolder | undefined> {
  const manifest = await readManifest(store, folder);
  if (!manifest) return undefined;
  if (manifest.classes) {
    throw new InputError(
      `${folder} holds a lexicon for each of ${listed(manifest.classes.map(({ name }) => name))}. ` +
        `Name one, such as ${keyIn(folder, manifest.classes[0].folder)}.`,
    );
  }
  const entries: LexiconFolder["entries"] = {};
  for (const table of LEXICON_TABLES) {
    const key = await findFile(store, folder, tableFile(table));
    const name = key ?? keyIn(folder, tableFile(table));
    const bytes = requireLines(name, key ? await bytesOf(store, key) : undefined, table, manifest);
    if (wanted.includes(table)) entries[table] = await readEntries(name, bytes, isKept);
    else for await (const _ of bytes);
  }
  return { manifest, entries };
}

async function manifestFile(store: FolderStore, folder: string): Promise<{ key: string; text: string } | undefined> {
  const key = await findFile(store, folder, MANIFEST);
  return key ? { key, text: String(Buffer.concat(await collect(await bytesOf(store, key)))) } : undefined;
}

async function readManifest(store: FolderStore, folder: string): Promise<LexiconManifest | undefined> {
  const file = await manifestFile(store, folder);
  if (!file) return undefined;
  const manifest = parseManifest(file.key, file.text);
  if (manifest) return manifest;
  // Only the tables beside it tell a damaged manifest from another program's.
  const tables = await mapAll(LEXICON_TABLES, (table) => findFile(store, folder, tableFile(table)));
  if (tables.some(Boolean)) throw damagedManifest(file.key);
  return undefined;
}

/** Passes a table on, and throws at its end unless it had as many line ends as the manifest has entries. */
async function* requireLines(
  name: string,
  bytes: ByteStream | undefined,
  table: LexiconTable,
  { entries }: LexiconManifest,
): ByteStream {
  let lines = 0;
  for await (const piece of bytes ?? []) {
    const buffer = asBuffer(piece);
    for (let at = buffer.indexOf(NEWLINE); at >= 0; at = buffer.indexOf(NEWLINE, at + 1)) lines++;
    yield piece;
  }
  if (lines === entries[table]) return;
  throw new InputError(
    `${name} ${bytes ? `was cut short or changed: it has ${lines} whole lines` : "is missing"}, and ${MANIFEST} ` +
      `lists ${entries[table]}. ${START_AFRESH} If you changed it on purpose, set "${table}" to ${lines} in ${MANIFEST}.`,
  );
}

async function readEntries(
  name: string,
  bytes: ByteStream,
  isKept: (term: string) => boolean,
): Promise<LexiconEntry[]> {
  const parse = (line: string): LexiconEntry | null | undefined =>
    isKept(termOfLine(line)) ? parseCountedLine(line) : null;
  const batches: LexiconEntry[][] = [];
  let linesBefore = 0;
  for await (const lines of linesOf(bytes)) {
    batches.push(parseLines(name, lines, COUNTED_COLUMNS, parse, linesBefore));
    linesBefore += lines.length;
  }
  return batches.flat();
}
