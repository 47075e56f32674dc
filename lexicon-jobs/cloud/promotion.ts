import { listed } from "../../shared/errors.ts";
import { LABELS, type Label } from "../../shared/labels.ts";
import { describeLanguages } from "../../shared/languages/codes.ts";
import type { Assessment } from "./assessment.ts";
import type { Bucket } from "./bucket.ts";
import { areAlike } from "./classes.ts";
import { comparisonOf, harmOf, objectionTo } from "./gate.ts";
import { promote, SHIPPED, saveVerdict } from "./model-versions.ts";
import { unusedWordsNotice } from "./own-words.ts";

/** What a candidate is up against. A model has an assessment only if it has tonight's classes. */
export interface Contest {
  readonly classes: readonly Label[];
  readonly shipped?: Assessment;
  readonly serving: {
    readonly id: string;
    readonly classes: readonly Label[];
    readonly languages: readonly string[];
    readonly assessment?: Assessment;
    /** Why it should serve no longer, if it should not. */
    readonly flaw?: string;
    /** Whether the flaw is in its answers, so that the files that it scored should be scored again. */
    readonly isHarmful: boolean;
  };
}

/** Promotes the candidate, which reads those languages, or not. Returns sentences that say why. */
export async function decide(
  bucket: Bucket,
  candidate: Assessment,
  languages: readonly string[],
  contest: Contest,
): Promise<string[]> {
  const { id } = candidate;
  const { classes, serving, shipped } = contest;
  const { flaw, assessment } = serving;
  if (id === serving.id && !flaw) return [`Model ${id} serves already.`];
  // The shipped model is a rival too: against the serving one alone, each night could lose a little more.
  const rivals = [flaw ? undefined : assessment, shipped].filter((rival) => rival !== undefined);
  // Without the shipped model, even a flawed one must set the bar on the protected rows, or any upload over a file would pass.
  let objection =
    objectionTo(candidate, rivals) ?? (assessment && !shipped ? harmOf(candidate, assessment) : undefined);
  if (!objection) {
    const now = await promote(bucket, id, serving.id, serving.isHarmful);
    if (now.id === id) {
      const replaced = flaw ? [await saveVerdict(bucket, serving.id, `Replaced ${serving.id}: ${flaw}.`)] : [];
      return [
        await saveVerdict(bucket, id, `Promoted ${id}: ${comparisonOf(candidate, rivals[0])}.`),
        ...replaced,
        ...changeOfClasses(serving.classes, classes),
        ...lossOfLanguages(serving.languages, languages),
        ...(await unusedWordsNotice(bucket, classes)),
      ];
    }
    objection = `model ${now.id} ${now.isPinned ? "is pinned" : "took over meanwhile"}`;
  }
  return [
    await saveVerdict(bucket, id, `Did not promote ${id}: ${objection}.`),
    ...(await keepOrWithdraw(bucket, contest)),
  ];
}

/** On a night that promotes nothing, lets the shipped model take the place of a flawed one. Returns what to say of that. */
export async function keepOrWithdraw(bucket: Bucket, { classes, serving, shipped }: Contest): Promise<string[]> {
  const { id, flaw } = serving;
  if (!flaw) return serving.assessment ? [] : [`Model ${id} serves on, with the classes ${listed(serving.classes)}.`];
  // Callers who get the user's own classes, and are meant to go on getting them, have no use for sentiments.
  if (!shipped && !areAlike(serving.classes, LABELS))
    return [`Model ${id} serves on, though ${flaw}, since the shipped model lacks the classes ${listed(classes)}.`];
  const now = await promote(bucket, SHIPPED, id, true);
  if (now.id === id) return [`Model ${id} is pinned and serves on, though ${flaw}.`];
  if (now.id !== SHIPPED) return [];
  const verdict = await saveVerdict(bucket, id, `Withdrew ${id} for the shipped model: ${flaw}.`);
  return [verdict, ...changeOfClasses(serving.classes, LABELS)];
}

function changeOfClasses(before: readonly Label[], now: readonly Label[]): string[] {
  if (areAlike(before, now)) return [];
  return [`The classes change from ${listed(before)} to ${listed(now)}. Models of different classes are not compared.`];
}

/** A model that is trained afresh reads only the languages of its rows, or with none every text. */
function lossOfLanguages(before: readonly string[], now: readonly string[]): string[] {
  const lost = now.length > 0 ? before.filter((language) => !now.includes(language)) : [];
  return lost.length > 0 ? [`Posts in ${describeLanguages(lost)} now get the answer "unknown".`] : [];
}
