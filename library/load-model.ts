import { open } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { explainFileError } from "../lexicon-jobs/local/file-errors.ts";
import { packageFile } from "../lexicon-jobs/local/package-file.ts";
import { packageReader } from "../lexicon-jobs/local/shipped-models.ts";
import type { StoredIdentifier } from "../shared/languages/identifier.ts";
import { type ModelData, phraseModelOf } from "../shared/model/format/model-data.ts";
import { Model } from "../shared/model/model.ts";

/** A path, "default" or "term" for a shipped model, a model file's bytes, or a model that is loaded already. */
export type ModelSource = string | URL | Uint8Array | ArrayBuffer | Model;

export async function loadModel(source: ModelSource = "default"): Promise<Model> {
  if (source instanceof Model) return source;
  if (source instanceof URL) return loadModel(fileURLToPath(source));
  const release = { borrowIdentifier, readShipped: await packageReader() };
  if (typeof source !== "string")
    return Model.fromBytes(ArrayBuffer.isView(source) ? source : new Uint8Array(source), undefined, release);
  if (source === "term") return Model.of(phraseModelOf((await loadModel()).data) as ModelData);
  const path = source === "default" ? packageFile("#models/english.model") : source;
  try {
    return await Model.fromBytes(await readShared(path), path, release);
  } catch (error) {
    throw explainFileError(error, "read", path);
  }
}

/** A bundle that was made without the package's files has none. */
const borrowIdentifier = (): Promise<StoredIdentifier | undefined> =>
  loadModel().then(
    ({ data }) => data.identifier,
    () => undefined,
  );

/** Into shared memory, so that worker threads use the same copy. */
async function readShared(path: string): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const bytes = new Uint8Array(new SharedArrayBuffer((await file.stat()).size));
    await file.readv([bytes]);
    return bytes;
  } finally {
    await file.close();
  }
}
