import { InputError } from "../../shared/errors.ts";
import { areSentiments, LABELS, type Label } from "../../shared/labels.ts";
import { mapAll } from "../in-order.ts";
import type { Bucket } from "./bucket.ts";
import { underClasses } from "./classes.ts";
import { FOLDERS } from "./folders.ts";
import { LEAST_ROWS } from "./gate.ts";
import type { Files } from "./inputs.ts";
import { distinct, type Row, readRows, rowOf } from "./labelled-rows.ts";
import POSTS from "./protected-posts.json" with { type: "json" };
import { LabelledSettings, readSettings } from "./settings-files.ts";

/** Model-written and model-labelled. No model may be trained on them, the shipped one least of all. */
export const SHIPPED_ROWS = LABELS.flatMap((label) => POSTS[label].map((text) => rowOf({ text, label })));

const shippedRowsFor = (classes: readonly Label[]): Row[] =>
  areSentiments(classes) ? SHIPPED_ROWS.filter(({ label }) => classes.includes(label)) : [];

/**
 * The rows that judge a model and never train one. The user's replace the shipped ones, which are sentiments with words
 * in their everyday meanings. A bad file stops the night, since leaving it out would weaken the gate.
 */
export async function readProtectedRows(bucket: Bucket, own?: Files, classes?: readonly Label[]): Promise<Row[]> {
  if (!own?.files.length) return shippedRowsFor(classes ?? LABELS);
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
