import type { z } from "zod";
import { InputError, quote } from "../../shared/errors.ts";
import { listsToBorrow, type Resources, withLexicon, withWordLists } from "../../shared/features/resources.ts";
import { languageName } from "../../shared/languages/codes.ts";
import { choiceIn, type LanguageChoice } from "../../shared/languages/language-choice.ts";
import type { Model } from "../../shared/model/model.ts";
import { type Base, trainWithBase } from "../../shared/model/training/train-with-base.ts";
import { describePart, type TrainedPart, trainedParts } from "../../shared/model/training/trained-parts.ts";
import { mapAll } from "../in-order.ts";
import { lexiconOf } from "../lexicon/lexicon-of.ts";
import { MANIFEST, parseManifest } from "../lexicon/manifest.ts";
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

export interface Candidate {
  readonly model: Model;
  /** Each of its models that was trained tonight. The others are the shipped ones. */
  readonly trained: readonly TrainedPart[];
  /** The folders of the lexicons that joined any of them. */
  readonly lexicons: readonly string[];
  /** The corpora whose lexicons joined none, each with its language. */
  readonly unused: ReadonlyMap<string, string>;
}

/** Adapts the shipped models or, if the settings list classes, trains afresh on their resources. */
export async function trainCandidate(bucket: Bucket, materials: Materials): Promise<Candidate> {
  const { shipped, training, heldOut } = materials;
  const { cost, loss, seed, language, classes } = materials.settings;
  if (training.length === 0) throw new InputError(`${FOLDERS.labelled} has no rows to train on.`);
  const labels = new Set(training.map(({ label }) => label));
  const untrained = classes && heldOut.find(({ label }) => !labels.has(label));
  if (untrained) {
    throw new InputError(
      `The class ${quote(untrained.label)} has no rows to train on, since its few are among the one in ${HELD_OUT_ONE_IN} that are held out. Add more.`,
    );
  }
  const lexicons = await mapAll(materials.lexicons, (lexicon) => withLanguage(bucket, lexicon));
  const used = new Set<CurrentLexicon>();
  const extend: Base["extend"] = (lent, _, languages) => {
    // A lexicon that names no language is English, or from a release whose one model took every language.
    const isMain = classes !== undefined || !shipped.languageModels.codes.includes(languages[0]);
    const fitting = lexicons.filter(({ language }) =>
      language === undefined ? isMain : languages.length === 0 || languages.includes(language),
    );
    for (const lexicon of fitting) used.add(lexicon);
    return withLexicons(bucket, withWordLists(lent, listsToBorrow(lent, fitting)), fitting);
  };
  const base = { model: shipped, isAdapted: !classes, extend };
  const model = await trainWithBase(training, base, { cost, loss, seed, language, classes });
  const unused = lexicons.filter((lexicon) => !used.has(lexicon));
  return {
    model,
    trained: trainedParts(model, shipped),
    lexicons: lexicons.filter((lexicon) => used.has(lexicon)).map(({ folder }) => folder),
    unused: new Map(unused.map(({ name, language = "en" }) => [name.split("/")[0], language])),
  };
}

/** Sentences for the job's message. */
export function describeCandidate({ trained, unused }: Candidate): string[] {
  return [
    `The candidate learned from ${new Intl.ListFormat("en").format(trained.map(describePart))}.`,
    ...Array.from(
      unused,
      ([name, language]) =>
        `${FOLDERS.lexicons}${name} is not used, since no model of ${languageName(language)} was trained. ` +
        `If its corpus is in another language, set "language" in ${FOLDERS.corpora}${name}/settings.json.`,
    ),
  ];
}

async function withLanguage(bucket: Bucket, lexicon: CurrentLexicon): Promise<CurrentLexicon & LanguageChoice> {
  const key = lexicon.folder + MANIFEST;
  const found = await bucket.fetch(key);
  const manifest = found && parseManifest(key, Buffer.from(found.bytes).toString());
  return { ...lexicon, ...choiceIn(manifest ?? {}) };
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
