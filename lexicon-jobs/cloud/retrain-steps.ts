import { InputError } from "../../shared/errors.ts";
import { areSentiments, hasPolarity, type Label } from "../../shared/labels.ts";
import { languageName } from "../../shared/languages/codes.ts";
import type { Model } from "../../shared/model/model.ts";
import { addFailures, NO_FAILURES } from "../../shared/records/failures.ts";
import { type Assessment, assess, measure, summaryOf } from "./assessment.ts";
import { describeCandidate, trainCandidate } from "./candidate.ts";
import { areAlike, underClasses } from "./classes.ts";
import { FOLDERS } from "./folders.ts";
import { harmOf } from "./gate.ts";
import { distinct, isHeldOut, type LabelledFile, readRows } from "./labelled-rows.ts";
import { byLanguage } from "./language-groups.ts";
import { lostSources, saveSources } from "./model-sources.ts";
import { readServing, SHIPPED, saveVersion } from "./model-versions.ts";
import { type Contest, decide, keepOrWithdraw } from "./promotion.ts";
import { readProtectedRows } from "./protected-rows.ts";
import { orRefusal, orRefusalIfDeadly, type Refused, refusalsAmong } from "./refusals.ts";
import { inputsOf, type Steps } from "./run-step.ts";
import { LabelledSettings, readSettings } from "./settings-files.ts";
import { worseThanChance } from "./worse-than-chance.ts";

/** Trains a candidate on the labelled files, and chooses which serves: it, the present model or the shipped one. */
export const RETRAIN_STEPS: Steps<"retrain"> = {
  async train(context) {
    const { bucket, job, loadModel } = context;
    const inputs = await inputsOf(context);
    const { lexicons = [] } = inputs;
    const shipped = await loadModel(SHIPPED);
    const settingsOf = await readSettings((entry) => bucket.pinned(entry), inputs.settings, LabelledSettings);
    const settings = settingsOf(job.subject);
    const { classes = shipped.data.classes } = settings;
    const guards = await readProtectedRows(bucket, shipped, inputs.protected, settings.classes);
    const read: (LabelledFile | Refused)[] = [];
    // One at a time, so that a worker's death is blamed on the right file.
    for (const entry of inputs.files) {
      const work = async (): Promise<LabelledFile> => {
        const options = underClasses(entry.key, settingsOf(entry.key), settings.classes);
        return requirePlausible(await readRows(bucket, entry, options), shipped, classes, settings.language);
      };
      read.push(await orRefusalIfDeadly(context, entry, "read", work));
    }
    const leftOut = refusalsAmong(inputs.files, read);
    const protectedTexts = new Set(guards.flatMap(({ rows }) => rows.map(({ digest }) => digest)));
    const files = read
      .filter((file) => "rows" in file)
      .map((file) => ({ ...file, rows: file.rows.filter(({ digest }) => !protectedTexts.has(digest)) }));
    const all = distinct(files.flatMap(({ rows }) => rows));
    const [training, heldOut] = [all.filter((row) => !isHeldOut(row)), all.filter(isHeldOut)];
    const failures = files.map((file) => file.failures).reduce(addFailures, NO_FAILURES);
    const rows = { training: training.length, heldOut: heldOut.length, failures };

    const made = await orRefusal(() => trainCandidate(bucket, { shipped, training, heldOut, lexicons, settings }));
    // Saved first, since the candidate may be the serving model, whose sources are looked at next.
    if (!("refusal" in made)) await saveSources(bucket, made.model.id, files);

    const trials = byLanguage(heldOut, shipped, settings.language);
    const assessIfAlike = (id: string, rival: Model): Assessment | undefined =>
      areAlike(rival.data.classes, classes) ? assess(id, rival, trials, guards) : undefined;
    const { id } = await readServing(bucket);
    const serving = await loadModel(id);
    const ofShipped = assessIfAlike(SHIPPED, shipped);
    const ofServing = id === SHIPPED ? ofShipped : assessIfAlike(id, serving);
    const harm = ofServing && ofShipped && harmOf(ofServing, ofShipped);
    const flaw = id === SHIPPED ? undefined : (harm ?? (await lostSources(bucket, id, files, leftOut)));
    const contest: Contest = {
      classes,
      shipped: ofShipped,
      serving: {
        id,
        classes: serving.data.classes,
        languages: serving.info.languages,
        assessment: ofServing,
        flaw,
        isHarmful: harm !== undefined,
      },
    };
    if ("refusal" in made) {
      const message = [made.refusal, ...(await keepOrWithdraw(bucket, contest))].join(" ");
      return { state: training.length === 0 ? "skipped" : "failed", message, counts: { rows }, leftOut };
    }

    const { model, trained } = made;
    const candidate = assess(model.id, model, trials, guards);
    const counts = {
      classes,
      rows,
      trained,
      lexicons: made.lexicons,
      candidate: summaryOf(candidate),
      serving: ofServing && summaryOf(ofServing),
      shipped: ofShipped && summaryOf(ofShipped),
    };
    await saveVersion(bucket, model, { job: job.id, ...counts });
    const message = [
      ...(await decide(bucket, candidate, model.info.languages, contest)),
      ...describeCandidate(made),
    ].join(" ");
    return { state: "succeeded", message, output: `${FOLDERS.models}${model.id}/`, counts, leftOut };
  },
};

/** The shipped model can judge only the rows that are labelled with a sentiment. Sound ones of one language would hide a swap in another. */
function requirePlausible(file: LabelledFile, shipped: Model, classes: readonly Label[], named?: string): LabelledFile {
  if (!hasPolarity(classes)) return file;
  const sentiments = distinct(file.rows).filter(({ label }) => areSentiments([label]));
  for (const { model, language, rows } of byLanguage(sentiments, shipped, named)) {
    // Even in a language that no model reads, emoji and borrowed words show whether the labels are swapped.
    const finding = worseThanChance(measure(shipped, rows, model));
    if (!finding) continue;
    throw new InputError(
      `${file.key} has labels in ${languageName(language)} on which the shipped model does worse than chance: ${finding}. ` +
        "Mend them, or labelMap in settings.json. If they are right, put them in one file with your other rows.",
    );
  }
  return file;
}
