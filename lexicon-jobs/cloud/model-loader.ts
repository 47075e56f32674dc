import { readFile } from "node:fs/promises";
import { hasPolarity } from "../../shared/labels.ts";
import { Model } from "../../shared/model/model.ts";
import { withOwnWords } from "../../shared/model/with-own-words.ts";
import type { OwnWord } from "../../shared/text/own-words.ts";
import { readerBeside } from "../local/shipped-models.ts";
import type { Bucket } from "./bucket.ts";
import { modelKey, noSuchModel, SHIPPED } from "./model-versions.ts";

export type ModelLoader = (id: string, words?: readonly OwnWord[]) => Promise<Model>;

/**
 * Loads models by id, and keeps the shipped one and the last other one. The user's words are positive or negative, so a
 * model without polarity is loaded without them.
 */
export function modelLoader(bucket: Bucket, shippedPath: () => string): ModelLoader {
  let shipped: Model | undefined;
  let last: Model | undefined;
  const open = async (bytes: Uint8Array, name: string): Promise<Model> =>
    Model.fromBytes(bytes, name, {
      borrowIdentifier: async () => (await loadShipped()).data.identifier,
      readShipped: await readerBeside(shippedPath()),
    });
  const loadShipped = async (): Promise<Model> =>
    (shipped ??= await open(await readFile(shippedPath()), shippedPath()));
  const load = async (id: string): Promise<Model> => {
    if (id === SHIPPED || id === shipped?.id) return loadShipped();
    if (id === last?.id) return last;
    const found = await bucket.fetch(modelKey(id));
    if (found) last = await open(found.bytes, modelKey(id));
    const model = found ? last : await loadShipped();
    if (model?.id !== id) throw noSuchModel(id);
    return model;
  };
  let adjusted: { key: string; model: Model } | undefined;
  return async (id, words = []) => {
    if (words.length === 0) return load(id);
    const key = JSON.stringify([id, words]);
    if (adjusted?.key !== key) {
      const stored = await load(id);
      if (!hasPolarity(stored.data.classes)) return stored;
      // It answers under the stored model's id, the only one that a user can look up, pin or roll back.
      adjusted = { key, model: Object.assign(await withOwnWords(stored, words), { id: stored.id }) };
    }
    return adjusted.model;
  };
}
