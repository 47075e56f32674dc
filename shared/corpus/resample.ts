import { InputError } from "../errors.ts";
import type { ByLabel } from "../labels.ts";
import { LABELS, type Label } from "../labels.ts";
import { Random } from "../learn/random.ts";

/** On any scale, as in 29:18:53. A class that is left out gets no rows. */
export type Proportions = ByLabel<number>;

/** The largest random subset with the given class proportions, in the order given. No row is drawn twice. */
export function resample<Row extends { readonly label: Label }>(
  examples: readonly Row[],
  proportions: Proportions,
  seed: number,
): Row[] {
  const classes = LABELS.map((label) => ({
    label,
    share: proportions[label] ?? 0,
    rows: Int32Array.from(examples.keys()).filter((index) => examples[index].label === label),
  })).filter(({ share }) => share > 0);
  if (classes.length === 0) throw new InputError("Give at least one class a proportion above 0.");
  const absent = classes.find(({ rows }) => rows.length === 0);
  if (absent)
    throw new InputError(`There are no ${absent.label} rows to draw from. Give that class a proportion of 0.`);

  const scale = Math.min(...classes.map(({ share, rows }) => rows.length / share));
  const random = new Random(seed);
  const isDrawn = new Uint8Array(examples.length);
  for (const { share, rows } of classes) {
    random.shuffle(rows);
    for (const index of rows.subarray(0, Math.round(share * scale))) isDrawn[index] = 1;
  }
  return examples.filter((_, index) => isDrawn[index]);
}
