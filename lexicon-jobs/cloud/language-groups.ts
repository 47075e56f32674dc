import type { Example } from "../../shared/labels.ts";
import type { Model } from "../../shared/model/model.ts";
import { rowsByModel, trainingLanguages } from "../../shared/model/training/training-languages.ts";

/** The rows that one of the shipped models would be adapted to. */
export interface LanguageGroup<Row extends Example = Example> {
  /** The language of that model. The English one also takes the languages that have none. */
  readonly model: string;
  /** That of most rows. */
  readonly language: string;
  readonly rows: readonly Row[];
  /** Whether they are protected rows of the release, with none of the user's. */
  readonly isShipped?: boolean;
}

/** Shares out the rows as training does, and so in the same way whichever model is to be judged on them. */
export function byLanguage<Row extends Example>(
  rows: readonly Row[],
  shipped: Model,
  named?: string,
): LanguageGroup<Row>[] {
  const { own, others } = rowsByModel(rows, shipped, named);
  const groups = Array.from(others, ([language, rows]) => ({ model: language, language, rows }));
  if (own?.length) {
    const {
      identifier,
      languages: [model],
    } = shipped.data;
    const [language = model] = trainingLanguages(own, named, identifier).filter((code) => !others.has(code));
    groups.unshift({ model, language, rows: own });
  }
  return groups as LanguageGroup<Row>[];
}
