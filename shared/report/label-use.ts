import { InputError, quote } from "../errors.ts";
import type { Label } from "../labels.ts";
import type { LabelledPost } from "./labels/labelled-posts.ts";
import { modelStrata, oddityOf, placeStrata } from "./labels/randomness.ts";
import { DRAW_AGAIN, type Sheet } from "./labels/sheet.ts";
import type { Population } from "./populations.ts";
import type { ReportSummary } from "./summary.ts";
import { postsIn } from "./tally.ts";

/** What became of a sheet's rows. */
export interface LabelUse {
  readonly used: number;
  readonly unlabelled: number;
  /** Their posts are in no share, or have another row. */
  readonly unused: number;
  /** Why the sample is random only if the input's order is. */
  readonly doubt?: string;
}

/** Refuses a sample that is unlike the posts, in the model's answers or in any of the kinds of population. */
export function labelUseOf(
  sheet: Sheet,
  labelled: readonly LabelledPost[],
  { all, certainties, places }: ReportSummary,
  classes: readonly Label[],
  populations: Readonly<Record<string, readonly Population[] | undefined>>,
): LabelUse {
  const [used, posts] = [labelled.length, postsIn(all, classes.length)];
  const strata = Object.entries(populations).flatMap(([kind, some = []]) =>
    some.map(({ name, posts, labelled = 0 }) => ({ description: `in the ${kind} ${quote(name)}`, posts, labelled })),
  );
  const unlike = oddityOf(used, posts, [...modelStrata(classes, all, certainties, labelled), ...strata]);
  if (unlike)
    throw new InputError(`${sheet.name} is not a random sample, so it cannot correct shares: ${unlike}. ${DRAW_AGAIN}`);
  const bunched = oddityOf(used, posts, placeStrata(places, labelled));
  return {
    used,
    unlabelled: sheet.unlabelled,
    unused: sheet.rows.length - used,
    doubt:
      bunched &&
      `The labels are not a random sample unless the input was shuffled: ${bunched}. The shares may be far off.`,
  };
}
