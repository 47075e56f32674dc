import { mapAll } from "../in-order.ts";
import type { ClassFolder } from "../lexicon/manifest.ts";
import { type Bucket, digestOf, fetchJson, update } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import type { Job } from "./job.ts";

/** A lexicon is several files, so each build gets a folder of its own, and one small object names the current one. */
export interface CurrentLexicon {
  readonly name: string;
  readonly job: string;
  readonly folder: string;
  /** The same for the same files. */
  readonly digest: string;
  /** The build before it, which is kept for whoever is still reading it. */
  readonly previous?: string;
  /** For a corpus with classes: the subfolder of each one's lexicon. */
  readonly classes?: readonly ClassFolder[];
}

const POINTER = "current.json";

export const corpusNameOf = ({ subject }: Job): string => subject.slice(FOLDERS.corpora.length, -1);
const homeOf = (job: Job): string => `${FOLDERS.lexicons}${corpusNameOf(job)}/`;
export const versionFolderOf = (job: Job): string => homeOf(job) + job.id;

/** A corpus with classes gives one for each, named "corpus/class". */
export async function currentLexicons(bucket: Bucket): Promise<CurrentLexicon[]> {
  const pointers = (await bucket.list(FOLDERS.lexicons)).filter(({ key }) => key.endsWith(`/${POINTER}`));
  const found = await mapAll(pointers, ({ key }) => fetchJson<CurrentLexicon>(bucket, key));
  return found.flatMap(({ value }) => (value ? byClass(value) : []));
}

function byClass({ classes, ...corpus }: CurrentLexicon): CurrentLexicon[] {
  if (!classes) return [corpus];
  return classes.map(({ name, folder }) => ({
    ...corpus,
    name: `${corpus.name}/${name}`,
    folder: `${corpus.folder}${folder}/`,
  }));
}

/** Makes the job's folder the current one, unless a later job's is. Returns whether it is current. */
export async function makeCurrent(bucket: Bucket, job: Job, classes?: readonly ClassFolder[]): Promise<boolean> {
  const folder = `${versionFolderOf(job)}/`;
  const digest = digestOf((await bucket.list(folder)).map(({ tag }) => tag));
  const current = await update<CurrentLexicon>(bucket, homeOf(job) + POINTER, (old) =>
    old && old.job >= job.id
      ? undefined
      : { name: corpusNameOf(job), job: job.id, folder, digest, previous: old?.folder, classes },
  );
  if (current?.job !== job.id) return false;
  await bucket.remove(
    (await earlierFiles(bucket, job)).filter((key) => !current.previous || !key.startsWith(current.previous)),
  );
  return true;
}

/** The pointer goes first, so that it never names files that are gone. */
export async function withdrawLexicon(bucket: Bucket, job: Job): Promise<void> {
  const { value: current } = await fetchJson<CurrentLexicon>(bucket, homeOf(job) + POINTER);
  if (current && current.job < job.id) await bucket.remove([homeOf(job) + POINTER]);
  await bucket.remove(await earlierFiles(bucket, job));
}

async function earlierFiles(bucket: Bucket, job: Job): Promise<string[]> {
  const keys = (await bucket.list(homeOf(job))).map(({ key }) => key);
  return keys.filter((key) => /^\d+T\d+-lexicon-/.test(key.slice(homeOf(job).length)) && key < versionFolderOf(job));
}
