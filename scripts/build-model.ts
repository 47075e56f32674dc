import { parseArgs } from "node:util";
import { showProgress, tell } from "../cli/terminal.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { loadModel } from "../library/load-model.ts";
import { context } from "../shared/features/recipes/context.ts";
import { resourcesFor } from "../shared/features/resources.ts";
import { onlyVectors } from "../shared/features/with-vectors.ts";
import type { LinearHead, ModelData } from "../shared/model/format/model-data.ts";
import { Model } from "../shared/model/model.ts";
import { trainModel } from "../shared/model/training/train.ts";
import { labelledExamples, termExamples } from "./english/labelled.ts";
import { learnedVectors, withEnglishLexicons } from "./english/resources.ts";
import { studentHead, taughtLessons, textsToLearnFrom, trainStudent } from "./english/student.ts";
import { targetSources, trainTargets } from "./english/targets.ts";
import { trainTeachers, tutorOf } from "./english/teachers.ts";

/** Chosen on bench/phrases-dev.tsv, and on written rows that were held out. */
const PHRASE_COST = 0.3;

const { values } = parseArgs({
  options: {
    // The vectors and clusters take a third of the time, and seldom change.
    "keep-vectors": { type: "boolean" },
    // Rebuilds only the classifiers of phrases and targets. Whole texts get the same answers as before.
    "keep-whole": { type: "boolean" },
  },
});
const shipped = (await loadModel()).data;

/** It keeps the identifier, which build-identifier.ts rebuilds. */
async function forWholeTexts(): Promise<ModelData> {
  const { identifier } = shipped;
  const examples = await labelledExamples();
  const vectors = values["keep-vectors"] ? onlyVectors(shipped.resources) : await learnedVectors(showProgress);
  showProgress("Lexicons");
  const resources = resourcesFor(context, withEnglishLexicons(vectors, examples, identifier));
  const tutor = tutorOf(await trainTeachers(examples, resources, showProgress), resources);
  showProgress("Labelling");
  const student = trainStudent(
    taughtLessons(textsToLearnFrom(examples), tutor, resources),
    examples,
    resources,
    showProgress,
  );
  return { languages: ["en"], ...(await studentHead(student, examples, resources)), identifier };
}

const whole = values["keep-whole"] ? shipped : await forWholeTexts();
const settings = { onProgress: showProgress, language: "en", recipe: "phrase", cost: PHRASE_COST } as const;
const { resources, languages, identifier, languageModels, ...term } = (
  await trainModel(await termExamples(), whole.resources, settings)
).data;
const targets = trainTargets(whole, targetSources(), showProgress);
const model = await Model.of({ ...whole, term: term as LinearHead, targets, languageModels: shipped.languageModels });
await files.put("models/english.model", model.bytes);
tell(JSON.stringify({ bytes: model.bytes.length, ...model.info }));
