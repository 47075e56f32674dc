import { languageName } from "../../shared/languages/codes.ts";
import { wilson } from "../../shared/metrics/intervals.ts";
import type { ClassMetrics, Metrics } from "../../shared/metrics/metrics.ts";
import { percent } from "../../shared/percent.ts";
import { type Assessment, meanOf, type Standing } from "./assessment.ts";
import { HELD_OUT_ONE_IN } from "./labelled-rows.ts";

/** Fewer distinct texts cannot judge a model. */
export const LEAST_ROWS = 100;

// What a model may lose in any one language. "npm run bench promotion" shows good and bad labels on either side.
const MOST_RECALL_LOST = 0.03;
const MOST_MEAN_LEAN_LOST = 0.25;
const MOST_LEAN_LOST = 3;
/** A loss within this many standard errors may be chance. Each language is one more chance to refuse good labels. */
const STANDARD_ERRORS = 2.5;

/** How the model falls short of its rival on the protected rows, if it does. */
export const harmOf = (model: Assessment, rival: Assessment): string | undefined =>
  shortfallOf(model, rival, "protected");

/** Each language is judged alone, so that a gain in one hides no loss in another. */
function shortfallOf(model: Assessment, rival: Assessment, kind: "heldOut" | "protected"): string | undefined {
  return model[kind]
    .map((own) => {
      const other = rival[kind].find(({ language }) => language === own.language);
      const rows = `${own.credits.length} ${kind === "heldOut" ? "held-out" : kind} rows in ${languageName(own.language)}`;
      return other && lossOf(own, other, rows, rival.id);
    })
    .find(Boolean);
}

function lossOf(own: Standing, other: Standing, rows: string, rival: string): string | undefined {
  if (surelyLoses(own.credits, other.credits, MOST_RECALL_LOST))
    return `its macro recall on ${rows} is ${percent(meanOf(own.credits))}, against ${percent(meanOf(other.credits))} for ${rival}`;
  if (surelyLoses(own.leans, other.leans, MOST_MEAN_LEAN_LOST)) {
    const leans = `a mean lean of ${meanOf(own.leans).toFixed(2)}, against ${meanOf(other.leans).toFixed(2)} for ${rival}`;
    return `it tells positive from negative less well on ${rows}, with ${leans}`;
  }
  // Bad labels on one phrase hardly move a mean. Gains count too, as any large set has some rows with a wrong label.
  const changes = own.leans.map((lean, row) => lean - other.leans[row]);
  const [lost, gained] = [-1, 1].map((sign) => changes.filter((change) => sign * change > MOST_LEAN_LOST).length);
  if (lost <= gained) return undefined;
  return `beside ${rival}, it moves ${lost} of ${rows} far toward the opposite label, and ${gained} as far toward their own`;
}

/** Whether the mean over the rows falls by more than the limit, and by more than chance explains with that many rows. */
function surelyLoses(own: readonly number[], other: readonly number[], limit: number): boolean {
  const losses = own.map((value, row) => other[row] - value);
  const loss = meanOf(losses);
  const standardError = Math.sqrt(meanOf(losses.map((each) => (each - loss) ** 2)) / (losses.length || 1));
  return loss > Math.max(limit, STANDARD_ERRORS * standardError);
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
      candidate.macroRecall < rival.macroRecall
        ? comparisonOf(candidate, rival)
        : (harmOf(candidate, rival) ?? shortfallOf(candidate, rival, "heldOut")),
    )
    .find(Boolean);
}
