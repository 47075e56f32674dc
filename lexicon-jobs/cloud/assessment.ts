import { areSentiments, type Example } from "../../shared/labels.ts";
import { type Metrics, metricsOf } from "../../shared/metrics/metrics.ts";
import type { Model } from "../../shared/model/model.ts";
import type { LanguageGroup } from "./language-groups.ts";

/** How a model does on the rows of one language, row by row. */
export interface Standing {
  readonly language: string;
  /** Each row's part in the macro recall, which is their mean. */
  readonly credits: readonly number[];
  /**
   * For each positive or negative protected row, the log odds of its label against the opposite one. Bad training
   * labels lower these long before they change an answer. Good ones leave them alone, and mostly change what is neutral.
   * The user's own classes have no opposites, and so no leans.
   */
  readonly leans: readonly number[];
}

/** How a model does on the held-out rows, and on the protected ones. Only those of the same classes can be compared. */
export interface Assessment extends Metrics {
  readonly id: string;
  readonly heldOut: readonly Standing[];
  readonly protected: readonly Standing[];
}

export interface Figures {
  readonly count: number;
  readonly macroRecall: number;
  readonly meanLean?: number;
}

/** What metrics.json holds of an assessment. */
export interface Summary extends Metrics {
  readonly id: string;
  readonly protected: Figures;
  readonly byLanguage: Readonly<Record<"heldOut" | "protected", Record<string, Figures>>>;
}

export const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

export function measure(model: Model, rows: readonly Example[], language?: string): Metrics {
  return metricsOf(
    rows.map(({ label }) => label),
    rows.map(({ text }) => model.score(text, { language }).label),
    model.data.classes,
  );
}

export function assess(
  id: string,
  model: Model,
  heldOut: readonly LanguageGroup[],
  guards: readonly LanguageGroup[],
): Assessment {
  const { languages } = model.info;
  // A model that was trained afresh, or by an earlier release, need not read every shipped language.
  const read = guards.filter(({ isShipped, language }) => !isShipped || languages.includes(language));
  const judging = read.length > 0 ? read : guards.slice(0, 1);
  return {
    id,
    ...measure(
      model,
      heldOut.flatMap(({ rows }) => rows),
    ),
    heldOut: heldOut.map((group) => ({ ...standingOf(model, group), leans: [] })),
    // Every model reads every row that judges it, so that models of different languages can be compared.
    protected: judging.map((group) =>
      standingOf(model, group, languages.includes(group.language) ? group.language : languages[0]),
    ),
  };
}

function standingOf(model: Model, { language, rows }: LanguageGroup, readAs?: string): Standing {
  const results = model.scoreAll(
    rows.map(({ text }) => text),
    { language: readAs },
  );
  const sizes = new Map<string, number>();
  for (const { label } of rows) sizes.set(label, (sizes.get(label) ?? 0) + 1);
  const credits = rows.map(({ label }, row) =>
    results[row].label === label ? rows.length / sizes.size / (sizes.get(label) as number) : 0,
  );
  const leans = (areSentiments(model.data.classes) ? rows : []).flatMap(({ label }, row) => {
    if (label === "neutral") return [];
    const { positive, negative } = results[row].probabilities;
    const logOdds = Math.log((positive || Number.MIN_VALUE) / (negative || Number.MIN_VALUE));
    return label === "positive" ? logOdds : -logOdds;
  });
  return { language, credits, leans };
}

export function summaryOf({ heldOut, protected: guarded, ...metrics }: Assessment): Summary {
  const each = (standings: readonly Standing[]): Record<string, Figures> =>
    Object.fromEntries(standings.map((standing) => [standing.language, figuresOf([standing])]));
  return {
    ...metrics,
    protected: figuresOf(guarded),
    byLanguage: { heldOut: each(heldOut), protected: each(guarded) },
  };
}

function figuresOf(standings: readonly Standing[]): Figures {
  const [credits, leans] = [standings.flatMap((each) => each.credits), standings.flatMap((each) => each.leans)];
  return {
    count: credits.length,
    macroRecall: meanOf(credits),
    meanLean: leans.length > 0 ? meanOf(leans) : undefined,
  };
}
