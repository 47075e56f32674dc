import { areSentiments, type Example } from "../../shared/labels.ts";
import { wilson } from "../../shared/metrics/intervals.ts";
import { type ClassMetrics, type Metrics, metricsOf } from "../../shared/metrics/metrics.ts";
import type { Model } from "../../shared/model/model.ts";
import { percent } from "../../shared/percent.ts";
import { HELD_OUT_ONE_IN } from "./labelled-rows.ts";

/** Fewer distinct texts cannot judge a model. */
export const LEAST_ROWS = 100;

// What a model may lose on the protected rows. "npm run bench promotion" shows good and bad labels on either side.
const MOST_RECALL_LOST = 0.03;
const MOST_MEAN_LEAN_LOST = 0.25;
const MOST_LEAN_LOST = 3;

/** How a model does on the held-out rows, and on the protected ones. Only those of the same classes can be compared. */
export interface Assessment extends Metrics {
  readonly id: string;
  readonly protected: { readonly count: number; readonly macroRecall: number; readonly meanLean?: number };
  /**
   * For each positive or negative protected row, the log odds of its label against the opposite one. Bad training
   * labels lower these long before they change an answer. Good ones leave them alone, and mostly change what is neutral.
   * The user's own classes have no opposites, and so no leans.
   */
  readonly leans: readonly number[];
}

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
  heldOut: readonly Example[],
  protectedRows: readonly Example[],
): Assessment {
  // Every model reads every protected row, so that models of different languages can be compared.
  const [language] = model.data.languages;
  const { count, macroRecall } = measure(model, protectedRows, language);
  const polar = areSentiments(model.data.classes) ? protectedRows.filter(({ label }) => label !== "neutral") : [];
  const leans = polar.map(({ text, label }) => {
    const { positive, negative } = model.score(text, { language }).probabilities;
    const logOdds = Math.log((positive || Number.MIN_VALUE) / (negative || Number.MIN_VALUE));
    return label === "positive" ? logOdds : -logOdds;
  });
  const meanLean = leans.length > 0 ? leans.reduce((mean, lean) => mean + lean / leans.length, 0) : undefined;
  return { id, ...measure(model, heldOut), protected: { count, macroRecall, meanLean }, leans };
}

/** How the model falls short of its rival on the protected rows, if it does. */
export function harmOf(model: Assessment, rival: Assessment): string | undefined {
  const [own, other] = [model.protected, rival.protected];
  const rows = `${own.count} protected rows`;
  if (own.macroRecall < other.macroRecall - MOST_RECALL_LOST)
    return `its macro recall on ${rows} is ${percent(own.macroRecall)}, against ${percent(other.macroRecall)} for ${rival.id}`;
  if (own.meanLean === undefined || other.meanLean === undefined) return undefined;
  if (own.meanLean < other.meanLean - MOST_MEAN_LEAN_LOST) {
    const leans = `a mean lean of ${own.meanLean.toFixed(2)}, against ${other.meanLean.toFixed(2)} for ${rival.id}`;
    return `it tells positive from negative less well on ${rows}, with ${leans}`;
  }
  // Bad labels on one phrase hardly move a mean. Gains count too, as any large set has some rows with a wrong label.
  const changes = model.leans.map((lean, row) => lean - rival.leans[row]);
  const [lost, gained] = [-1, 1].map((sign) => changes.filter((change) => sign * change > MOST_LEAN_LOST).length);
  if (lost <= gained) return undefined;
  return `beside ${rival.id}, it moves ${lost} of ${rows} far toward the opposite label, and ${gained} as far toward their own`;
}

/** The model's recall beside its rival's or, without one, beside that of guessing. */
export function comparisonOf(model: Assessment, rival?: Assessment): string {
  const other = rival
    ? `${percent(rival.macroRecall)} for ${rival.id}`
    : `${percent(1 / heldOutClassesOf(model).length)} by chance`;
  return `its macro recall on ${model.count} held-out rows is ${percent(model.macroRecall)}, against ${other}`;
}

const heldOutClassesOf = ({ classes }: Metrics): ClassMetrics[] =>
  Object.values(classes).filter(({ count }) => count > 0);

/** The recalls of any guesser add up to 1. Each of the model's is taken at the low end of its confidence interval. */
function beatsChance(model: Metrics): boolean {
  const lows = heldOutClassesOf(model).map(({ recall, count }) => wilson(Math.round(recall * count), count).low);
  return lows.reduce((sum, low) => sum + low, 0) > 1;
}

/** Why the candidate may not serve, if it may not. It must do as well as each rival or, with none, better than chance. */
export function objectionTo(candidate: Assessment, rivals: readonly Assessment[]): string | undefined {
  if (candidate.count < LEAST_ROWS) {
    const remedy = `One distinct text in ${HELD_OUT_ONE_IN} is held out, so add labelled rows`;
    return `${candidate.count} held-out rows are too few to judge it, and ${LEAST_ROWS} are needed. ${remedy}`;
  }
  if (rivals.length === 0 && !beatsChance(candidate)) return `${comparisonOf(candidate)}, which is not surely better`;
  return rivals
    .map((rival) =>
      candidate.macroRecall < rival.macroRecall ? comparisonOf(candidate, rival) : harmOf(candidate, rival),
    )
    .find(Boolean);
}
