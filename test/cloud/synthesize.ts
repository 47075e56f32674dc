import { synthesize } from "../../infra/emulator/synthesize.ts";

export const ASSEMBLY = ".cache/test-cloud";

/** Small shards, so that small files have many boundaries. */
export function setup() {
  synthesize(ASSEMBLY, {
    shardBytes: 20_000,
    rebuildDelaySeconds: 0,
    concurrency: { split: 2, count: 2, reduce: 2, write: 2, measure: 2 },
  });
}
