import { areSentiments } from "../../shared/labels.ts";
import { putJson } from "../store.ts";
import { type Bucket, fetchJson } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import type { Refusal } from "./job.ts";
import type { LabelledFile, Row } from "./labelled-rows.ts";

/** Each labelled file that a version was made from, with a mark for each of its rows. */
type Sources = readonly (readonly [key: string, marks: readonly string[]])[];

const sourcesKey = (id: string): string => `${FOLDERS.models}${id}/sources.json`;
/** Stands for a text with its label. Three letters tell the sentiments apart, but not the user's own classes. */
const markOf = ({ digest, label }: Row): string =>
  digest.slice(0, 12) + (areSentiments([label]) ? label.slice(0, 3) : `:${label}`);

export function saveSources(bucket: Bucket, id: string, files: readonly LabelledFile[]): Promise<void> {
  const sources: Sources = files.map(({ key, rows }) => [key, [...new Set(rows.map(markOf))]]);
  return putJson(bucket, sourcesKey(id), sources);
}

/**
 * Names a file whose labels trained the version and have since been deleted or changed, if there is one. Rows may move
 * between files. A file that was left out tonight does not count as deleted.
 */
export async function lostSources(
  bucket: Bucket,
  id: string,
  files: readonly LabelledFile[],
  leftOut: readonly Refusal[],
): Promise<string | undefined> {
  const { value: sources } = await fetchJson<Sources>(bucket, sourcesKey(id));
  if (!sources) return "there is no record of the labels that it was made from";
  const present = new Set(files.flatMap(({ rows }) => rows.map(markOf)));
  const unread = new Set(leftOut.map(({ key }) => key));
  const [key] = sources.find(([key, marks]) => !unread.has(key) && marks.some((mark) => !present.has(mark))) ?? [];
  return key && `labels that it had from ${key} are gone`;
}
