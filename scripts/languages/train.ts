import { fast } from "../../shared/features/recipes/fast.ts";
import { loadRules } from "../../shared/languages/load-rules.ts";
import type { LanguageRules } from "../../shared/languages/rules/rules.ts";
import type { Model } from "../../shared/model/model.ts";
import { trainModel } from "../../shared/model/training/train.ts";
import { labelledExamples } from "./labelled.ts";
import { glosses } from "./model-labelled.ts";
import { resourcesOf } from "./resources.ts";

export const SHIPPED_LANGUAGES = ["es", "pt", "fr", "de", "it", "ar", "ja"];

/** Chosen on the development files, for all the languages at once. With few labels, single words deserve less trust than the lists. */
const SETTINGS = { cost: 0.03, mostFeatures: 40_000, parameters: { ...fast.parameters, words: 0.6, bigrams: 1.2 } };
/** Written rows and single words are easier than real posts, so cross-validation leaves a model this much too sure. */
const TEMPERATURE = 1.2;

export async function trainLanguage(code: string, english: Model): Promise<Model> {
  const { language } = (await loadRules(code)) as LanguageRules;
  const words = glosses(code);
  const resources = resourcesOf(language, words, english);
  const model = await trainModel(labelledExamples(code, words, language), resources, {
    ...SETTINGS,
    recipe: "fast",
    language: code,
  });
  const { scales, offsets } = model.data.calibration;
  const softened = (values: readonly number[]): number[] => values.map((value) => value / TEMPERATURE);
  return model.with({ ...model.data, calibration: { scales: softened(scales), offsets: softened(offsets) } });
}
