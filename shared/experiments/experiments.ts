import { InputError, option } from "../errors.ts";
import type { Label } from "../labels.ts";
import { meanInterval } from "../metrics/mean-interval.ts";
import { type Metrics, metricsOf } from "../metrics/metrics.ts";
import { type Measure, randomizationTest } from "../metrics/significance.ts";
import type { FitSettings } from "../model/training/learner.ts";
import type { Outcome, Study } from "./study.ts";

/** The papers' measure: the mean F of positive and negative, or accuracy where there are only two classes. */
function measureFor(truth: readonly Label[]): "fAvg" | "accuracy" {
  return new Set(truth).size > 2 ? "fAvg" : "accuracy";
}

export interface Compared {
  readonly name: string;
  readonly cost?: number;
  /** For cross-validation, and then for each test set. `p` compares with the first system. */
  readonly results: readonly { readonly metrics: Metrics; readonly p?: number }[];
}

export function compare(truths: Study["truths"], systems: readonly (readonly [string, Outcome])[]): Compared[] {
  const [[, reference]] = systems;
  const measure = measureFor(truths[0]);
  return systems.map(([name, { cost, answers }], index) => ({
    name,
    cost,
    results: truths.map((truth, set) => ({
      metrics: metricsOf(truth, answers[set]),
      p: index === 0 ? undefined : randomizationTest(truth, reference.answers[set], answers[set], measure),
    })),
  }));
}

/** All features, and then each removal, at the cost that suits all features. */
export function ablate(study: Study, removals: readonly (readonly string[])[], settings: FitSettings): Compared[] {
  const all = study.run(settings);
  const rest = removals.map((groups) => {
    settings.onProgress?.(`Without ${groups.join(" and ")}`);
    const without = [...(settings.without ?? []), ...groups];
    return [`without ${groups.join(" and ")}`, study.run({ ...settings, cost: all.cost, without })] as const;
  });
  return compare(study.truths, [["all features", all], ...rest]);
}

export interface Repeated {
  readonly name: string;
  readonly settings: FitSettings;
  /** Over the repeats. The 95% interval is there when there was more than one. */
  readonly accuracy: { readonly mean: number; readonly low?: number; readonly high?: number };
  readonly fAvg: Repeated["accuracy"];
  readonly runs: readonly Metrics[];
}

/** Measures with one seed after another. */
export function repeat<Settings extends FitSettings>(
  name: string,
  settings: Settings,
  repeats: number,
  measure: (settings: Settings) => Metrics,
): Repeated {
  const { onProgress, seed = 1, ...kept } = settings;
  const runs = Array.from({ length: repeats }, (_, index) => {
    if (repeats > 1) onProgress?.(name, index / repeats);
    return measure({ ...settings, seed: seed + index, onProgress: undefined });
  });
  const summary = (key: Measure): Repeated["accuracy"] =>
    repeats > 1 ? meanInterval(runs.map((run) => run[key])) : { mean: runs[0][key] };
  return { name, settings: kept, accuracy: summary("accuracy"), fAvg: summary("fAvg"), runs };
}

type Candidate = readonly [name: string, settings: FitSettings & { readonly cost: number }];

function rank(study: Study, candidates: readonly Candidate[], repeats: number): Repeated[] {
  const key = measureFor(study.truths[0]);
  return candidates
    .map(([name, { onProgress, ...settings }], index) => {
      onProgress?.("Searching", index / candidates.length);
      return repeat(name, settings, repeats, (seeded) => study.crossValidate(seeded));
    })
    .sort((a, b) => b[key].mean - a[key].mean);
}

const MOST_SEARCHED_GROUPS = 12;
/** Ranking needs less precision than a final model does. */
const SEARCH_TOLERANCE = 0.5;

/** Every non-empty combination of the groups by repeated cross-validation, the best first (Han and Kavuluru §5). */
export function searchGroups(
  study: Study,
  groups: readonly string[],
  repeats: number,
  settings: FitSettings,
): Repeated[] {
  if (groups.length > MOST_SEARCHED_GROUPS) {
    throw new InputError(
      `${groups.length} groups have too many combinations. Name up to ${MOST_SEARCHED_GROUPS} with ${option("group")}.`,
    );
  }
  const cost = settings.cost ?? (study.run(settings).cost as number);
  const candidates = Array.from({ length: 2 ** groups.length - 1 }, (_, bits): Candidate => {
    const without = groups.filter((_group, index) => (bits >> index) & 1);
    const name = bits === 0 ? "all features" : `without ${without.join(", ")}`;
    return [
      name,
      { tolerance: SEARCH_TOLERANCE, ...settings, cost, without: [...(settings.without ?? []), ...without] },
    ];
  });
  return rank(study, candidates, repeats);
}

/** Every pair of a cost and a tolerance, the best first. */
export function searchGrid(
  study: Study,
  costs: readonly number[],
  tolerances: readonly number[],
  repeats: number,
  settings: FitSettings,
): Repeated[] {
  const candidates = costs.flatMap((cost) =>
    tolerances.map((tolerance): Candidate => [`C ${cost}, tolerance ${tolerance}`, { ...settings, cost, tolerance }]),
  );
  return rank(study, candidates, repeats);
}
