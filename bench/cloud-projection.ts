// Works out from measured calls what a larger job would take on AWS. docs/aws-cost.md lists the same assumptions.
import { settingsFrom } from "../infra/settings.ts";
import { mapWidth, NEW_ACCOUNT_QUOTA } from "../lexicon-jobs/cloud/map-width.ts";
import { isMap } from "../lexicon-jobs/cloud/stages.ts";
import { report } from "./measure.ts";

/** What one call of a step used. `bytes` are all that it read and wrote. */
export interface Call {
  readonly step: string;
  readonly cpuSeconds: number;
  readonly bytes: number;
  readonly reads: number;
  readonly writes: number;
  readonly megabytes: number;
}

export interface Run {
  readonly inputBytes: number;
  readonly calls: readonly Call[];
}

/** A step of the larger job. */
export interface Stage {
  readonly count: number;
  /** A process's first call, and a later one. */
  readonly cold: Call;
  readonly warm?: Call;
  /** How long S3 takes to copy, while the call goes on working. */
  readonly copySeconds?: number;
}

export const TWEETS = 135e6;
const USUAL_QUOTA = 1000;
const DEFAULTS = settingsFrom({});

const SLOWDOWN = 2;
export const BYTES_A_SECOND = 50e6;
const REQUEST = { seconds: 0.1, cpuSeconds: 0.005, inTurn: 10, atOnce: 16 };
const ITEMS_STARTED_A_SECOND = 100;
const WAITS = { queue: 5, coldStart: 1, state: 0.25, map: 2 };
/** "join" makes four requests for each shard, and the first of them before S3 starts to copy. */
const SHARE_BEFORE_COPYING = 1 / 4;
/** In dollars a million. */
export const PRICES = { invocations: 0.2, transitions: 25, writes: 5, reads: 0.4, sqs: 0.4, notices: 0.5, seconds: 23 };

const AMOUNTS = ["cpuSeconds", "bytes", "reads", "writes", "megabytes"] as const;
const callOf = (step: string, amountOf: (name: (typeof AMOUNTS)[number]) => number): Call =>
  ({ step, ...Object.fromEntries(AMOUNTS.map((name) => [name, amountOf(name)])) }) as Call;

/** The call at size `at`, on the line through two that were measured. No amount falls with size. */
export function extended([from, small]: [number, Call], [to, large]: [number, Call], at: number): Call {
  return callOf(large.step, (name) => large[name] + (Math.max(0, large[name] - small[name]) * (at - to)) / (to - from));
}

const shardsOf = (bytes: number): number => Math.ceil(bytes / DEFAULTS.shardBytes);

/** Steps that run once for each shard or for the job, at a larger input. Any other is in `special`. */
export function stagesFor(small: Run, large: Run, inputBytes: number, special: readonly Stage[] = []): Stage[] {
  const count = shardsOf(inputBytes);
  return [...new Set(large.calls.map(({ step }) => step))].map((step) => {
    const given = special.find(({ cold }) => cold.step === step);
    if (given) return given;
    const [[first], [cold, ...later]] = [small, large].map(({ calls }) => calls.filter((call) => call.step === step));
    // The last shard is a short one.
    const full = later.slice(0, -1);
    if (full.length > 0)
      return {
        count,
        cold,
        warm: callOf(step, (name) => full.reduce((sum, call) => sum + call[name], 0) / full.length),
      };
    const call = extended([shardsOf(small.inputBytes), first], [shardsOf(large.inputBytes), cold], count);
    // Such a step's own CPU time is too short to draw a line through, and grows with its requests.
    const added = call.reads + call.writes - cold.reads - cold.writes;
    return { count: 1, cold: { ...call, cpuSeconds: cold.cpuSeconds + added * REQUEST.cpuSeconds } };
  });
}

function secondsOf({ cpuSeconds, bytes, reads, writes }: Call): number {
  const inTurn = Math.min(reads + writes, REQUEST.inTurn);
  const waits = inTurn + (reads + writes - inTurn) / REQUEST.atOnce;
  return SLOWDOWN * cpuSeconds + bytes / BYTES_A_SECOND + waits * REQUEST.seconds;
}

function timesOf(
  { count, cold, warm = cold, copySeconds = 0 }: Stage,
  quota: number,
): { first: number; elapsed: number; billed: number } {
  const width = Math.min(count, mapWidth(DEFAULTS.concurrentJobs, quota));
  const first = WAITS.coldStart + Math.max(secondsOf(cold), SHARE_BEFORE_COPYING * secondsOf(cold) + copySeconds);
  const start = WAITS.state + (isMap(cold.step) ? WAITS.map + count / ITEMS_STARTED_A_SECOND : 0);
  return {
    first,
    elapsed: start + first + (Math.ceil(count / width) - 1) * (WAITS.state + secondsOf(warm)),
    billed: width * first + (count - width) * secondsOf(warm),
  };
}

export function project(title: string, stages: readonly Stage[]): void {
  const total = (amountOf: (stage: Stage) => number): number => stages.reduce((sum, stage) => sum + amountOf(stage), 0);
  const quotas = [USUAL_QUOTA, NEW_ACCOUNT_QUOTA];
  const inSeconds = (seconds: number): string => `${seconds.toFixed(1)} s`;
  const dollars = (quota: number): number =>
    total(
      (stage) =>
        timesOf(stage, quota).billed * PRICES.seconds +
        stage.count *
          (PRICES.invocations +
            3 * PRICES.transitions +
            stage.cold.reads * PRICES.reads +
            stage.cold.writes * PRICES.writes),
    ) / 1e6;
  report(`A PROJECTION, not a measurement: ${title}, with default settings`, [
    ["Step", "Calls", "CPU here", "MB moved", "Requests", "A first call", ...quotas.map((quota) => `Quota ${quota}`)],
    ...stages.map((stage) => [
      stage.cold.step,
      String(stage.count),
      inSeconds(stage.cold.cpuSeconds),
      (stage.cold.bytes / 1e6).toFixed(0),
      (stage.cold.reads + stage.cold.writes).toFixed(0),
      inSeconds(timesOf(stage, USUAL_QUOTA).first),
      ...quotas.map((quota) => inSeconds(timesOf(stage, quota).elapsed)),
    ]),
    [
      "With the queue",
      "",
      "",
      "",
      "",
      "",
      ...quotas.map((quota) => inSeconds(WAITS.queue + total((stage) => timesOf(stage, quota).elapsed))),
    ],
    ["Cost", "", "", "", "", "", ...quotas.map((quota) => `$${dollars(quota).toFixed(2)}`)],
  ]);
}
