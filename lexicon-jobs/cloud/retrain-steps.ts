import { InputError } from "../../shared/errors.ts";
import { type Resources, withLexicon } from "../../shared/features/resources.ts";
import type { Model } from "../../shared/model/model.ts";
import { trainModel } from "../../shared/model/training/train.ts";
import { addFailures, NO_FAILURES } from "../../shared/records/failures.ts";
import { requireLexiconFolder } from "../lexicon/read-folder.ts";
import type { Bucket } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import { type Assessment, assess, comparisonOf, harmOf, measure, objectionTo } from "./gate.ts";
import { distinct, isHeldOut, type LabelledFile, readRows } from "./labelled-rows.ts";
import type { CurrentLexicon } from "./lexicon-versions.ts";
import { lostSources, saveSources } from "./model-sources.ts";
import { promote, readServing, SHIPPED, saveVerdict, saveVersion } from "./model-versions.ts";
import { readProtectedRows } from "./protected-rows.ts";
import { orRefusal, orRefusalIfDeadly, type Refused, refusalsAmong } from "./refusals.ts";
import { inputsOf, type Steps } from "./run-step.ts";
import { LabelledSettings, readSettings } from "./settings-files.ts";
import { worseThanChance } from "./worse-than-chance.ts";

/** Adapts the shipped model to the labelled files, and chooses which serves: the result, the present one or the shipped one. */
export const RETRAIN_STEPS: Steps<"retrain"> = {
  async train(context) {
    const { bucket, job, loadModel } = context;
    const inputs = await inputsOf(context);
    const { lexicons = [] } = inputs;
    const from = await loadModel(SHIPPED);
    const protectedRows = await readProtectedRows(bucket, inputs.protected);
    const settingsOf = await readSettings((entry) => bucket.pinned(entry), inputs.settings, LabelledSettings);
    const read: (LabelledFile | Refused)[] = [];
    // One at a time, so that a death is blamed on the right file.
    for (const entry of inputs.files) {
      const work = async (): Promise<LabelledFile> =>
        requirePlausible(await readRows(bucket, entry, settingsOf(entry.key)), from);
      read.push(await orRefusalIfDeadly(context, entry, "read", work));
    }
    const leftOut = refusalsAmong(inputs.files, read);
    const protectedTexts = new Set(protectedRows.map(({ digest }) => digest));
    const files = read
      .filter((file) => "rows" in file)
      .map((file) => ({ ...file, rows: file.rows.filter(({ digest }) => !protectedTexts.has(digest)) }));
    const all = distinct(files.flatMap(({ rows }) => rows));
    const [training, heldOut] = [all.filter((row) => !isHeldOut(row)), all.filter(isHeldOut)];
    const failures = files.map((file) => file.failures).reduce(addFailures, NO_FAILURES);

    // A night that makes no model still judges the one that serves.
    const model = await orRefusal(async () => {
      if (training.length === 0) throw new InputError(`${FOLDERS.labelled} has no rows to train on.`);
      const { cost, loss, seed, language } = settingsOf(job.subject);
      const resources = await withLexicons(bucket, from.data.resources, lexicons);
      return trainModel(training, resources, { cost, loss, seed, language, from, term: from.data.term });
    });
    const { id } = await readServing(bucket);
    const shipped = assess(SHIPPED, from, heldOut, protectedRows);
    const serving = id === SHIPPED ? shipped : assess(id, await loadModel(id), heldOut, protectedRows);
    const flawOfServing = async (): Promise<string | undefined> =>
      id === SHIPPED ? undefined : (harmOf(serving, shipped) ?? lostSources(bucket, id, files, leftOut));
    const rows = { training: training.length, heldOut: heldOut.length, failures };
    if ("refusal" in model) {
      const message = [model.refusal, ...(await withdraw(bucket, id, await flawOfServing()))].join(" ");
      return { state: training.length === 0 ? "skipped" : "failed", message, counts: { rows }, leftOut };
    }

    const candidate = assess(model.id, model, heldOut, protectedRows);
    const counts = {
      rows,
      lexicons: lexicons.map(({ folder }) => folder),
      candidate: summaryOf(candidate),
      serving: summaryOf(serving),
      shipped: summaryOf(shipped),
    };
    await saveVersion(bucket, model, { job: job.id, ...counts });
    await saveSources(bucket, model.id, files);
    const message = await decide(bucket, { candidate, serving, shipped }, await flawOfServing());
    return { state: "succeeded", message, output: `${FOLDERS.models}${model.id}/`, counts, leftOut };
  },
};

const summaryOf = ({ leans: _, ...summary }: Assessment): object => summary;

function requirePlausible(file: LabelledFile, shipped: Model): LabelledFile {
  const finding = worseThanChance(measure(shipped, distinct(file.rows)));
  if (!finding) return file;
  throw new InputError(
    `${file.key} has labels on which the shipped model does worse than chance: ${finding}. ` +
      "Mend them, or labelMap in settings.json. If they are right, put them in one file with your other rows.",
  );
}

async function withLexicons(
  bucket: Bucket,
  shipped: Resources,
  lexicons: readonly CurrentLexicon[],
): Promise<Resources> {
  let resources = shipped;
  for (const { name, folder } of lexicons) {
    const tables = await requireLexiconFolder(bucket, folder, ["context-unigrams", "context-bigrams"]);
    const entries = Object.values(tables.entries).flat();
    // The folder in the name keeps it from taking the place of a shipped lexicon.
    if (entries.length > 0)
      resources = withLexicon(resources, {
        name: FOLDERS.lexicons + name,
        hasContexts: true,
        kind: "automatic",
        entries,
      });
  }
  return resources;
}

/** Promotes the candidate or not, and says why. A serving model with a flaw is no rival, and goes either way. */
async function decide(
  bucket: Bucket,
  { candidate, serving, shipped }: Record<"candidate" | "serving" | "shipped", Assessment>,
  flaw?: string,
): Promise<string> {
  const { id } = candidate;
  if (id === serving.id && !flaw) return `Model ${id} serves already.`;
  const rival = flaw ? shipped : serving;
  // Against the serving model alone, each night could lose a little more.
  let objection = objectionTo(candidate, [rival, shipped]);
  if (!objection) {
    const now = await promote(bucket, id, serving.id, harmOf(serving, shipped) !== undefined);
    if (now.id === id) {
      const replaced = flaw ? [await saveVerdict(bucket, serving.id, `Replaced ${serving.id}: ${flaw}.`)] : [];
      return [await saveVerdict(bucket, id, `Promoted ${id}: ${comparisonOf(candidate, rival)}.`), ...replaced].join(
        " ",
      );
    }
    objection = `model ${now.id} ${now.isPinned ? "is pinned" : "took over meanwhile"}`;
  }
  const verdict = await saveVerdict(bucket, id, `Did not promote ${id}: ${objection}.`);
  return [verdict, ...(await withdraw(bucket, serving.id, flaw))].join(" ");
}

/** Lets the shipped model take the place of one with a flaw. Returns what there is to say of that. */
async function withdraw(bucket: Bucket, id: string, flaw?: string): Promise<string[]> {
  if (!flaw) return [];
  const now = await promote(bucket, SHIPPED, id, true);
  if (now.id === id) return [`Model ${id} is pinned and serves on, though ${flaw}.`];
  return now.id === SHIPPED ? [await saveVerdict(bucket, id, `Withdrew ${id} for the shipped model: ${flaw}.`)] : [];
}
