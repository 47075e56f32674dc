import type { z } from "zod";
import { InputError, quote } from "../../shared/errors.ts";
import { type Resources, withLexicon } from "../../shared/features/resources.ts";
import type { Model } from "../../shared/model/model.ts";
import { trainWithBase } from "../../shared/model/training/train-with-base.ts";
import { lexiconOf } from "../lexicon/lexicon-of.ts";
import { requireLexiconFolder } from "../lexicon/read-folder.ts";
import type { Bucket } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import { HELD_OUT_ONE_IN, type Row } from "./labelled-rows.ts";
import type { CurrentLexicon } from "./lexicon-versions.ts";
import type { LabelledSettings } from "./settings-files.ts";

export interface Materials {
  readonly shipped: Model;
  readonly training: readonly Row[];
  readonly heldOut: readonly Row[];
  readonly lexicons: readonly CurrentLexicon[];
  readonly settings: z.infer<typeof LabelledSettings>;
}

/** Adapts the shipped model or, if the settings list classes, trains afresh on its resources. */
export async function trainCandidate(bucket: Bucket, materials: Materials): Promise<Model> {
  const { shipped, training, heldOut, lexicons } = materials;
  const { cost, loss, seed, language, classes } = materials.settings;
  if (training.length === 0) throw new InputError(`${FOLDERS.labelled} has no rows to train on.`);
  const trained = new Set(training.map(({ label }) => label));
  const untrained = classes && heldOut.find(({ label }) => !trained.has(label));
  if (untrained) {
    throw new InputError(
      `The class ${quote(untrained.label)} has no rows to train on, since its few are among the one in ${HELD_OUT_ONE_IN} that are held out. Add more.`,
    );
  }
  const extend = (lent: Resources): Promise<Resources> => withLexicons(bucket, lent, lexicons);
  return trainWithBase(
    training,
    { model: shipped, isAdapted: !classes, extend },
    { cost, loss, seed, language, classes },
  );
}

async function withLexicons(bucket: Bucket, lent: Resources, lexicons: readonly CurrentLexicon[]): Promise<Resources> {
  let resources = lent;
  for (const { name, folder } of lexicons) {
    const tables = await requireLexiconFolder(bucket, folder, ["context-unigrams", "context-bigrams"]);
    const entries = Object.values(tables.entries).flat();
    // The folder in the name keeps it from taking the place of a shipped lexicon.
    if (entries.length > 0) resources = withLexicon(resources, lexiconOf(FOLDERS.lexicons + name, entries));
  }
  return resources;
}
