import type { Summary } from "../../lexicon-jobs/cloud/assessment.ts";
import { fetchJson } from "../../lexicon-jobs/cloud/bucket.ts";
import { areAlike } from "../../lexicon-jobs/cloud/classes.ts";
import { FOLDERS } from "../../lexicon-jobs/cloud/folders.ts";
import { readRecord } from "../../lexicon-jobs/cloud/job.ts";
import {
  metricsKey,
  promoteAndPin,
  readServing,
  release,
  rollBack,
  type Serving,
  SHIPPED,
  verdictKey,
} from "../../lexicon-jobs/cloud/model-versions.ts";
import { unusedWordsNotice } from "../../lexicon-jobs/cloud/own-words.ts";
import { mapAll } from "../../lexicon-jobs/in-order.ts";
import { InputError, listed } from "../../shared/errors.ts";
import { LABELS, type Label } from "../../shared/labels.ts";
import { percent } from "../../shared/percent.ts";
import { formatJsonLines, formatTable, printable, tell } from "../terminal.ts";
import { type Deployment, type Locator, withDeployment } from "./deployment.ts";
import { classesIn, classesOfVersion } from "./version-classes.ts";

/** What is shown of a metrics.json. Those of release 0.1.0 have no protected rows. */
interface NightMetrics {
  readonly job: string;
  readonly classes?: readonly Label[];
  readonly rows: { readonly training: number };
  readonly candidate: Pick<Summary, "id" | "count" | "macroRecall"> & Partial<Pick<Summary, "protected">>;
}

interface Version {
  readonly id: string;
  readonly state: string;
  readonly classes: readonly Label[];
  readonly made?: string;
  readonly reason?: string;
  readonly metrics?: NightMetrics;
}

function stateOf(id: string, serving: Serving): string {
  if (id === serving.id) return serving.isPinned ? "pinned" : "serving";
  if (serving.withdrawn?.[id]) return "withdrawn";
  return serving.earlier.includes(id) ? "replaced" : "unused";
}

/** The newest first, and the shipped model last. */
async function listVersions({ bucket, nameOf }: Deployment): Promise<Version[]> {
  const [serving, entries] = await Promise.all([readServing(bucket), bucket.list(FOLDERS.models)]);
  const stored = entries
    .map((entry) => ({ ...entry, id: entry.key.split("/")[1] }))
    .filter(({ key, id }) => key === metricsKey(id));
  const versions = await mapAll(stored, async ({ key, id, modified }) => {
    const { value: metrics } = await fetchJson<NightMetrics>(bucket, key);
    const { value: verdict } = await fetchJson<{ message: string }>(bucket, verdictKey(id));
    // Release 0.1.0 gave its reason only in the job's record.
    const reason = (verdict ?? (metrics && (await readRecord(bucket, metrics.job))))?.message;
    return { id, state: stateOf(id, serving), classes: classesIn(metrics ?? {}), made: modified, reason, metrics };
  });
  // Job ids sort by time, and unlike an object's date they survive a copy of the bucket.
  versions.sort((a, b) => ((a.metrics?.job ?? "") < (b.metrics?.job ?? "") ? 1 : -1));
  return [
    ...versions,
    { id: nameOf(SHIPPED), state: stateOf(SHIPPED, serving), classes: LABELS, reason: "The shipped model." },
  ];
}

const CLASSES_SHOWN = 4;

function inShort(classes: readonly Label[]): string {
  if (areAlike(classes, LABELS)) return "sentiments";
  const more = classes.length - CLASSES_SHOWN;
  return classes.slice(0, CLASSES_SHOWN).join(",") + (more > 0 ? ` and ${more} more` : "");
}

export function showModels(options: Locator & { json?: boolean }): Promise<void> {
  return withDeployment(options, async (deployment) => {
    const versions = await listVersions(deployment);
    if (options.json) return console.log(formatJsonLines(versions));
    const recall = (measured?: { count: number; macroRecall: number }): string =>
      measured?.count ? percent(measured.macroRecall) : "";
    const lines = formatTable([
      ["Model", "State", "Classes", "Made", "Rows", "Held-out", "Protected"],
      ...versions.map(({ id, state, classes, made = "", metrics }) => [
        id,
        state,
        printable(inShort(classes)),
        made.slice(0, 10),
        String(metrics?.rows.training ?? ""),
        recall(metrics?.candidate),
        recall(metrics?.candidate.protected),
      ]),
    ]).split("\n");
    const reasons = ["Why", ...versions.map(({ reason = "" }) => printable(reason))];
    for (const [at, line] of lines.entries()) console.log(`${line.padEnd(lines[0].length)}  ${reasons[at]}`);
  });
}

/** The pointer calls the shipped model by a name that outlasts a release. */
const pointerNameOf = ({ nameOf }: Deployment, id: string): string => (id === nameOf(SHIPPED) ? SHIPPED : id);

/** Moves the pointer, and says what now serves. Other classes than before may break the endpoint's callers. */
async function pin({ bucket, nameOf }: Deployment, move: () => Promise<Serving>): Promise<void> {
  const before = await classesOfVersion(bucket, (await readServing(bucket)).id);
  const { id } = await move();
  tell(
    `Model ${id} serves within a minute${id === SHIPPED ? `, as ${nameOf(id)}` : ""}, ` +
      'and is pinned until "undertone cloud rollback --release".',
  );
  const classes = await classesOfVersion(bucket, id);
  if (!classes) return;
  if (before && !areAlike(before, classes)) tell(`Its classes are ${listed(classes)}, in place of ${listed(before)}.`);
  for (const notice of await unusedWordsNotice(bucket, classes)) tell(notice);
}

export function promote(model: string, options: Locator): Promise<void> {
  return withDeployment(options, (deployment) =>
    pin(deployment, () => promoteAndPin(deployment.bucket, pointerNameOf(deployment, model))),
  );
}

export function rollback(model: string | undefined, options: Locator & { release?: boolean }): Promise<void> {
  if (options.release && model !== undefined) throw new InputError("--release takes no model. Drop one of the two.");
  return withDeployment(options, async (deployment) => {
    const { bucket, nameOf } = deployment;
    if (options.release)
      return tell(`Model ${nameOf((await release(bucket)).id)} serves until retraining replaces it.`);
    await pin(deployment, () => rollBack(bucket, model && pointerNameOf(deployment, model)));
    tell('"undertone cloud status" lists the files that a withdrawn model scored, and "redrive" scores them again.');
  });
}
