import type { Extractor } from "../../shared/features/extractor.ts";
import type { Target } from "../../shared/labels.ts";

/** Each group's features and their values. */
export function featuresByGroup(extractor: Extractor, text: string, target?: Target): Map<string, Map<number, number>> {
  const groups = new Map();
  let [features, weight] = [new Map(), 1];
  extractor.emitAll(extractor.read(text, target), {
    enter({ name }) {
      features = groups.get(name) ?? new Map();
      groups.set(name, features);
    },
    focus(_first, _last, given) {
      weight = given;
    },
    add: (feature, value) => features.set(feature, (features.get(feature) ?? 0) + value * weight),
  });
  return groups;
}

export const lexiconOf = (name: string, kind: "manual" | "automatic", scores: Record<string, number>) => ({
  name,
  kind,
  hasContexts: kind === "automatic",
  entries: Object.entries(scores).map(([term, score]) => ({ term, score })),
});

/** The recipe with every scale at 1, so that a feature's value is the paper's own. */
export function unscaled(recipe, kept = ["revision", "reach"]) {
  const entries = Object.entries(recipe.parameters).map(([name, value]) => [name, kept.includes(name) ? value : 1]);
  return { ...recipe, parameters: Object.fromEntries(entries) };
}
