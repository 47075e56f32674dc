import { describeLanguages } from "../../languages/codes.ts";
import type { TrainingRecord } from "../format/model-data.ts";
import type { Model } from "../model.ts";

export interface TrainedPart {
  readonly languages: readonly string[];
  readonly rows: number;
  readonly training: TrainingRecord;
}

/** Those of a model and of the models in its file that training made, and did not take unchanged `from` another. */
export function trainedParts(model: Model, from?: Model): TrainedPart[] {
  const partsOf = ({ data: { languages, training }, info }: Model): Omit<TrainedPart, "rows">[] => [
    { languages, training },
    ...Object.entries(info.joined).map(([language, training]) => ({ languages: [language], training })),
  ];
  const unchanged = from ? partsOf(from).map((part) => JSON.stringify(part)) : [];
  return partsOf(model)
    .filter((part) => !unchanged.includes(JSON.stringify(part)))
    .map((part) => ({ ...part, rows: Object.values(part.training.rowsByLabel).reduce((sum, rows) => sum + rows) }));
}

export const describePart = ({ rows, languages }: TrainedPart): string =>
  `${rows} rows${languages.length > 0 ? ` in ${describeLanguages(languages)}` : ""}`;
