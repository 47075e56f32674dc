import { InputError } from "../../shared/errors.ts";
import { LABELS, type Label } from "../../shared/labels.ts";
import type { ReadOptions } from "../../shared/records/layout.ts";
import { FOLDERS } from "./folders.ts";
import { SETTINGS } from "./inputs.ts";

/** Whether they are the same classes, in any order. */
export const areAlike = (some: readonly Label[], others: readonly Label[]): boolean =>
  some.length === others.length && some.every((label) => others.includes(label));

/** How to read a labelled or protected file: by its nearest settings, and with the classes that hold for all files. */
export function underClasses(key: string, nearest: ReadOptions, classes?: readonly Label[]): ReadOptions {
  if (!nearest.classes || areAlike(nearest.classes, classes ?? LABELS)) return { ...nearest, classes };
  throw new InputError(
    `The ${SETTINGS} for ${key} has classes of its own. List the classes only in ${FOLDERS.labelled}${SETTINGS}.`,
  );
}
