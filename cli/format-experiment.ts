import type { Compared, Repeated } from "../shared/experiments/experiments.ts";
import { percent } from "../shared/percent.ts";
import { formatTable } from "./terminal.ts";

const SIGNIFICANT = 0.05;

export function formatCompared(systems: readonly Compared[], testNames: readonly string[]): string {
  const sets = ["cross-validated", ...testNames];
  const rows = systems.map(({ name, cost, results }) => [
    name,
    String(cost ?? ""),
    ...results.map(
      ({ metrics, p = 1 }) => `${percent(metrics.fAvg)} / ${percent(metrics.accuracy)}${p < SIGNIFICANT ? "*" : " "}`,
    ),
  ]);
  const note = systems.length > 1 ? `\n* differs from the first row, p < ${SIGNIFICANT}` : "";
  return `${formatTable([["mean F / accuracy", "C", ...sets], ...rows])}${note}`;
}

export function formatRepeated(results: readonly Repeated[]): string {
  const cell = ({ mean, low, high = 0 }: Repeated["fAvg"]): string =>
    low === undefined ? percent(mean) : `${percent(mean)} (${percent(low)} to ${percent(high)})`;
  return formatTable([
    ["", "mean F", "accuracy"],
    ...results.map(({ name, fAvg, accuracy }) => [name, cell(fAvg), cell(accuracy)]),
  ]);
}
