import { InputError } from "../../shared/errors.ts";
import { areSentiments, LABELS, type Label } from "../../shared/labels.ts";
import type { Model } from "../../shared/model/model.ts";
import { mapAll } from "../in-order.ts";
import type { Bucket } from "./bucket.ts";
import { underClasses } from "./classes.ts";
import { FOLDERS } from "./folders.ts";
import { LEAST_ROWS } from "./gate.ts";
import type { Files } from "./inputs.ts";
import { distinct, type Row, readRows, rowOf } from "./labelled-rows.ts";
import { byLanguage, type LanguageGroup } from "./language-groups.ts";
import POSTS from "./protected-posts.json" with { type: "json" };
import POSTS_BY_LANGUAGE from "./protected-posts-by-language.json" with { type: "json" };
import { LabelledSettings, readSettings } from "./settings-files.ts";

type ProtectedGroup = LanguageGroup<Row>;

/** Model-written and model-labelled. No model may be trained on them, the shipped ones least of all. */
export const SHIPPED_GROUPS: readonly ProtectedGroup[] = Object.entries({ en: POSTS, ...POSTS_BY_LANGUAGE }).map(
  ([language, posts]) => ({
    model: language,
    language,
    rows: LABELS.flatMap((label) => posts[label].map((text) => rowOf({ text, label }))),
    isShipped: true,
  }),
);

/** The English ones. */
export const SHIPPED_ROWS = SHIPPED_GROUPS[0].rows;

/**
 * The rows that judge a model and never train one. The shipped ones are sentiments with words in their everyday meanings, and
 * the user's replace them in each language in which they are enough.
 */
export async function readProtectedRows(
  bucket: Bucket,
  shipped: Model,
  files?: Files,
  classes?: readonly Label[],
): Promise<ProtectedGroup[]> {
  const own = files?.files.length ? byLanguage(await readOwnRows(bucket, files, classes), shipped) : [];
  const groups = new Map(shippedGroupsFor(classes ?? LABELS).map((group) => [group.model, group]));
  for (const group of own) {
    const added = group.rows.length < LEAST_ROWS ? groups.get(group.model) : undefined;
    groups.set(
      group.model,
      added ? { ...added, rows: distinct([...added.rows, ...group.rows]), isShipped: false } : group,
    );
  }
  return [...groups.values()];
}

function shippedGroupsFor(classes: readonly Label[]): ProtectedGroup[] {
  if (!areSentiments(classes)) return [];
  return SHIPPED_GROUPS.map((group) => ({ ...group, rows: group.rows.filter(({ label }) => classes.includes(label)) }));
}

/** A bad file stops the night, since leaving it out would weaken the gate. */
async function readOwnRows(bucket: Bucket, own: Files, classes?: readonly Label[]): Promise<Row[]> {
  const settingsOf = await readSettings((entry) => bucket.pinned(entry), own.settings, LabelledSettings);
  const files = await mapAll(own.files, (entry) =>
    readRows(bucket, entry, underClasses(entry.key, settingsOf(entry.key), classes)),
  );
  const rows = distinct(files.flatMap((file) => file.rows));
  if (rows.length >= LEAST_ROWS) return rows;
  throw new InputError(
    `${FOLDERS.protected} has ${rows.length} distinct texts, and ${LEAST_ROWS} are needed to judge a model. ` +
      "Add rows, or delete its files.",
  );
}
