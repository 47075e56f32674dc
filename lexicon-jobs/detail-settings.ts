import { asksForDetails, type DetailOptions, type Model } from "../shared/model/model.ts";
import type { NamedTarget } from "../shared/model/targets/target-list.ts";
import type { ReadOptions } from "../shared/records/layout.ts";

export type JobDetailOptions = Pick<DetailOptions, "targets" | "sentences"> & Pick<ReadOptions, "targetColumn">;

/** What a job says of each record beyond its label. It is plain data, so that it can travel with every task. */
export interface DetailSettings {
  /** The list as JSON, which is quick to copy and to compare with the last task's. */
  readonly targets?: string;
  readonly hasOwnTarget: boolean;
  readonly sentences: boolean;
}

/** Undefined if no details are asked for. It refuses what the model cannot do, so call it before any work. */
export function planDetails(
  model: Model,
  { targets, targetColumn, sentences = false }: JobDetailOptions,
): DetailSettings | undefined {
  const options = { targets, target: targetColumn, sentences };
  if (!asksForDetails(options)) return undefined;
  model.checkTargets(options);
  return { targets: targets && JSON.stringify(targets), hasOwnTarget: targetColumn !== undefined, sentences };
}

let latest: { json?: string; targets?: readonly NamedTarget[] } = {};

/** Every task of a job gets the same list, which a thread therefore prepares once. */
export function detailOptionsOf({ targets: json, sentences }: DetailSettings): DetailOptions {
  if (json !== latest.json) latest = { json, targets: json && JSON.parse(json) };
  return { targets: latest.targets, sentences };
}
