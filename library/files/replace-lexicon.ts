import { mkdirSync, readdirSync, renameSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { classFolders } from "../../lexicon-jobs/lexicon/class-folders.ts";
import { LEXICON_FILES, MANIFEST } from "../../lexicon-jobs/lexicon/manifest.ts";
import { INCOMING, readClassFolders, readLexiconFolder } from "../../lexicon-jobs/lexicon/read-folder.ts";
import { files, statIfPresent } from "../../lexicon-jobs/local/file-store.ts";
import { InputError } from "../../shared/errors.ts";
import { protectInputs } from "./outputs.ts";

/** Refuses a build that would overwrite one of its inputs. */
export async function protectFromBuild(
  folder: string,
  classes: readonly string[] | undefined,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  for (const subfolder of ["", ...classFolders(classes ?? [])]) {
    for (const name of LEXICON_FILES) await protectInputs(join(folder, subfolder, name), inputs);
  }
}

/** Refuses a folder in which a build would replace anything but sound lexicons of ours, of the same kind. */
export async function requireReplaceable(folder: string, subfolders?: readonly string[]): Promise<void> {
  if ((await statIfPresent(folder))?.isDirectory() === false)
    throw new InputError(`${folder} is a file, and a lexicon is a folder. Choose another output.`);
  // Files are looked for before the manifest, so that those of a build that ends meanwhile are not taken for the user's.
  const taken = await firstTaken(folder);
  const hasClasses = (await readClassFolders(files, folder)) !== undefined;
  if (hasClasses || (await readLexiconFolder(files, folder))) {
    if (hasClasses !== (subfolders !== undefined)) {
      const held = hasClasses ? "a lexicon for each of several classes" : "a single lexicon";
      throw new InputError(`${folder} holds ${held}, and this build is of the other kind. Choose another folder.`);
    }
  } else if (taken) {
    throw new InputError(
      `${taken} is not part of a lexicon with a ${MANIFEST} of ours, and would be overwritten. ` +
        "Move it away, or choose another folder.",
    );
  }
  for (const subfolder of subfolders ?? []) await requireReplaceable(join(folder, subfolder));
}

async function firstTaken(folder: string): Promise<string | undefined> {
  for (const path of LEXICON_FILES.map((name) => join(folder, name))) if (await statIfPresent(path)) return path;
  return undefined;
}

/**
 * Puts the staged lexicon in the folder, which may hold other files and so cannot be swapped whole. One rename makes
 * it the folder's lexicon, since readers look in INCOMING first. That rename fails while an earlier build's files are
 * still there, and any build may move those on. So there is no lock for a killed build to leave behind.
 */
export function replaceLexicon(folder: string, staged: string): void {
  mkdirSync(folder, { recursive: true });
  do moveIncoming(folder);
  while (!unlessRaced(["ENOTEMPTY", "EEXIST"], () => renameSync(staged, join(folder, INCOMING))));
  moveIncoming(folder);
}

/** Synchronous, so that Ctrl-C cannot stop it halfway. */
function moveIncoming(folder: string): void {
  const incoming = join(folder, INCOMING);
  unlessRaced(["ENOENT", "ENOTEMPTY", "EEXIST"], () => {
    // Other programs take a manifest to mean that the tables are there.
    const names = readdirSync(incoming).sort((a, b) => +(a === MANIFEST) - +(b === MANIFEST));
    for (const name of names) {
      const [from, to] = [join(incoming, name), join(folder, name)];
      // Only a class's folder has no dot in its name. It may hold the user's files too, so it is replaced the same way.
      unlessRaced(["ENOENT"], () => (name.includes(".") ? renameSync(from, to) : replaceLexicon(to, from)));
    }
    rmdirSync(incoming);
  });
}

/** Whether the work was done. The codes are those that it fails with when another build gets there first. */
function unlessRaced(codes: readonly string[], work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}
