import type { Model } from "../../shared/model/model.ts";
import type { Chunk } from "../../shared/records/read/chunks.ts";
import { readSheet, type Sheet } from "../../shared/report/labels/sheet.ts";
import type { SampleSettings } from "../../shared/sample/settings.ts";
import { mapInOrder } from "../in-order.ts";
import { openStored } from "../open-stored.ts";
import { type Draw, type DrawTask, drawFromChunk, mergeDraws } from "../sample/draw.ts";
import { isBlankSheet, sheetBytes } from "../sample/sheet.ts";
import { getJson, putJson, type Store } from "../store.ts";
import type { Bucket } from "./bucket.ts";

const sheetKey = (stem: string): string => `${stem}.sample.csv`;

const isFilledIn = async (bucket: Bucket, key: string): Promise<boolean> =>
  Boolean((await bucket.stat(key))?.size) && !(await isBlankSheet(bucket, key));

/** An earlier job's sheet, if it was labelled and put back. */
export async function readLabelledSheet(
  bucket: Bucket,
  stem: string,
  model: Model,
  labelMap?: string,
): Promise<Sheet | undefined> {
  const key = sheetKey(stem);
  if (await isFilledIn(bucket, key))
    return readSheet((options) => openStored(bucket, key, options), model.data.classes, labelMap);
}

/** Stores one shard's draw, beside its annotated part. */
export async function putDraw(
  store: Store,
  part: string,
  model: Model,
  chunks: readonly Chunk[],
  task: Omit<DrawTask, "chunk">,
): Promise<void> {
  const draws = chunks.map((chunk) => drawFromChunk(model, { ...task, chunk }));
  await putJson(store, `${part}.draw`, await mergeDraws(draws, task.settings.size));
}

/** Merges the parts' draws into a sheet. Returns its key, or a note on why none was written. */
export async function putSheet(
  bucket: Bucket,
  stem: string,
  parts: readonly string[],
  settings: Required<SampleSettings>,
): Promise<{ key?: string; note?: string }> {
  const key = sheetKey(stem);
  if (await isFilledIn(bucket, key))
    return { note: `No sample was written, since ${key} may hold labels. Move it, and upload the input again.` };
  const draws = mapInOrder(parts, 8, (part) => getJson<Draw>(bucket, `${part}.draw`));
  await bucket.put(key, sheetBytes(await mergeDraws(draws, settings.size), settings, "csv"));
  return { key };
}
