import type { Label } from "../../shared/labels.ts";
import { wilson } from "../../shared/metrics/intervals.ts";
import type { Metrics } from "../../shared/metrics/metrics.ts";

/**
 * Says on which two classes a model does surely worse than chance, if it does. Classes are taken in pairs, since
 * a sound third one would hide a swap. The answer "unknown" says nothing of a label, and is in no pair.
 */
export function worseThanChance({ confusion }: Metrics): string | undefined {
  const agreed = (a: Label, b: Label): number => confusion[a][a] + confusion[b][b];
  const crossed = (a: Label, b: Label): number => confusion[a][b] + confusion[b][a];
  const highestRecall = (a: Label, b: Label): number => wilson(confusion[a][a], confusion[a][a] + confusion[a][b]).high;
  const describe = (a: Label, b: Label): string =>
    `between ${a} and ${b}, it chooses against the label for ${crossed(a, b)} of ${crossed(a, b) + agreed(a, b)} texts`;

  // Between positive and negative a guess is right half the time, even in a file that has only one of them.
  const polar = agreed("positive", "negative");
  if (wilson(polar, polar + crossed("positive", "negative")).high < 0.5) return describe("positive", "negative");
  // In a new domain a model may call nearly all neutral, or nearly nothing. Its two recalls still add up to 1 or more.
  const pole = (["positive", "negative"] as const).find(
    (label) => highestRecall(label, "neutral") + highestRecall("neutral", label) < 1,
  );
  return pole && describe(pole, "neutral");
}
