import type { Resources } from "../../features/resources.ts";
import type { Example, Label } from "../../labels.ts";
import type { Head, TrainingRecord } from "../format/model-data.ts";
import type { FitSettings } from "./learner.ts";
import { DEFAULT_FOLDS, type Tuning } from "./tuning.ts";

/** What a head of any kind is trained on. */
export interface Course {
  readonly examples: readonly Example[];
  readonly labels: readonly Label[];
  readonly resources: Resources;
  readonly settings: FitSettings;
  /** The id of the model that training starts from. */
  readonly from?: string;
}

/** A head with its resources, which have gained the examples' words. */
export type Trained<Kind extends Head> = Kind & { readonly resources: Resources };

export type Outline = Pick<Head, "classes" | "classShares" | "calibration"> & {
  readonly training: Omit<TrainingRecord, "loss" | "cost">;
};

export function outlineOf(
  { examples, labels, settings, from }: Pick<Course, "examples" | "labels" | "settings" | "from">,
  tuning: Tuning,
): Outline {
  const { seed = 1, folds = DEFAULT_FOLDS } = settings;
  const { accuracy, macroRecall, fAvg } = tuning.metrics;
  const rowsByLabel = Object.fromEntries(labels.map((label) => [label, 0]));
  for (const { label } of examples) rowsByLabel[label]++;
  return {
    classes: labels,
    classShares: tuning.classShares,
    calibration: tuning.calibration,
    training: { rowsByLabel, seed, folds, crossValidated: { accuracy, macroRecall, fAvg }, from },
  };
}
