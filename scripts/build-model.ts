import { parseArgs } from "node:util";
import { showProgress, tell } from "../cli/terminal.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { loadModel } from "../library/load-model.ts";
import { onlyVectors } from "../shared/features/with-vectors.ts";
import type { ModelData } from "../shared/model/format/model-data.ts";
import { Model } from "../shared/model/model.ts";
import { trainModel } from "../shared/model/training/train.ts";
import { labelledExamples, termExamples } from "./english/labelled.ts";
import { learnedVectors, withEnglishLexicons } from "./english/resources.ts";

/** Cross-validation within the training topics prefers a larger C than data on other topics does. */
const COST = 0.12;
/** Chosen on bench/phrases-dev.tsv, and on written rows that were held out. */
const PHRASE_COST = 0.3;

const { values } = parseArgs({
  options: {
    // The vectors and clusters take most of the time, and seldom change.
    "keep-vectors": { type: "boolean" },
    // Whole texts then get the same answers as before.
    "phrases-only": { type: "boolean" },
  },
});
const settings = { onProgress: showProgress, language: "en" };
const shipped = (await loadModel()).data;

/** It keeps the identifier, which build-identifier.ts rebuilds. */
async function forWholeTexts(): Promise<ModelData> {
  const { identifier } = shipped;
  const examples = await labelledExamples();
  const vectors = values["keep-vectors"] ? onlyVectors(shipped.resources) : await learnedVectors(showProgress);
  showProgress("Lexicons");
  const english = withEnglishLexicons(vectors, examples, identifier);
  return (await trainModel(examples, english, { ...settings, loss: "logistic", cost: COST, identifier })).data;
}

const whole = values["phrases-only"] ? shipped : await forWholeTexts();
const phrases = await trainModel(await termExamples(), whole.resources, {
  ...settings,
  recipe: "phrase",
  cost: PHRASE_COST,
});
const { resources, languages, identifier, ...term } = phrases.data;
const model = await Model.of({ ...whole, term: term as never });
await files.put("models/english.model", model.bytes);
tell(JSON.stringify({ bytes: model.bytes.length, ...model.info }));
