import { InputError, quote } from "../../errors.ts";
import type { Label } from "../../labels.ts";
import { BORROWED_LABELS, type Labelled } from "./correction.ts";
import type { Match } from "./matches.ts";
import type { Sheet } from "./sheet.ts";

export type LabelledPost = Match & Labelled;

/** The sheet's posts that are in the shares, each once. It refuses a sheet that is not of these posts. */
export function labelledPostsOf(sheet: Sheet, matches: readonly Match[], classes: readonly Label[]): LabelledPost[] {
  const { name, rows } = sheet;
  const ordered = matches.toSorted((a, b) => a.row - b.row);
  const found = new Set(ordered.map(({ row }) => row));
  const lost = rows.filter((_, row) => !found.has(row));
  if (lost.length > 0) {
    const more = lost.length > 1 ? ` The same goes for ${lost.length - 1} more of the ${rows.length} labels.` : "";
    throw new InputError(
      `${lost[0].place}: No post has the id ${quote(lost[0].id)}.${more} Give the inputs that the sample was drawn from, or mend the id.`,
    );
  }
  // Ids that are records' numbers fit any file.
  const changed = ordered.filter(({ hasOtherText }) => hasOtherText);
  if (changed.length > rows.length / 4) {
    const { place, id } = rows[changed[0].row];
    throw new InputError(
      `${place}: The post with the id ${quote(id)} has another text, as have ${changed.length} of the ${rows.length} labelled ones. Give the inputs that the sample was drawn from, in the same order.`,
    );
  }
  const counted = ordered.filter(({ winner, isLeftOut }) => winner < classes.length && !isLeftOut);
  const posts = [...new Map(counted.map((match) => [match.number, match])).values()];
  if (posts.length < BORROWED_LABELS) {
    throw new InputError(
      `${name} has labels for ${posts.length} of the posts in the shares, and at least ${BORROWED_LABELS} are needed. Label more rows; 300 is a good number.`,
    );
  }
  return posts.map((match) => ({ ...match, truth: classes.indexOf(rows[match.row].label) }));
}
