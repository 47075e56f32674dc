import { Model } from "../shared/model/model.ts";

export { InputError } from "../shared/errors.ts";
export type { Explanation } from "../shared/model/explaining/explanation.ts";
export type { Opinion, Result, SentenceResult, TargetResult } from "../shared/model/scoring/result.ts";
export type { NamedTarget } from "../shared/model/targets/target-list.ts";
export { withLanguages } from "../shared/model/with-languages.ts";
export { withOwnWords as withWords } from "../shared/model/with-own-words.ts";
export type { Model };

export function loadModel(bytes: Uint8Array | ArrayBuffer): Promise<Model> {
  return Model.fromBytes(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes));
}
