import { tell } from "../cli/terminal.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { loadModel } from "../library/load-model.ts";
import { shippedFileOf } from "../shared/model/language-models.ts";
import { SHIPPED_LANGUAGES, trainLanguage } from "./languages/train.ts";

const english = await loadModel();
const languageModels: Record<string, string> = {};
for (const code of SHIPPED_LANGUAGES) {
  const { id, bytes } = await trainLanguage(code, english);
  await files.put(`models/${shippedFileOf(code)}`, bytes);
  languageModels[code] = id;
  tell(`${code}: model ${id}, ${bytes.length} bytes`);
}
// The English model names the others, so its id changes whenever any answer may.
await files.put("models/english.model", (await english.with({ ...english.data, languageModels })).bytes);
