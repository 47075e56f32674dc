import { setTimeout } from "node:timers/promises";
import { isInputError } from "../../shared/errors.ts";
import { putJson } from "../store.ts";
import { digestOf, type Entry, fetchJson } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import type { Refusal } from "./job.ts";
import type { StepContext } from "./run-step.ts";

/** Why the user's file does not allow some work. */
export interface Refused {
  readonly refusal: string;
  /** The file may be sound, and within the powers of a larger worker. */
  readonly killsWorkers?: boolean;
}

/** A step has four attempts, so the last is left to go on without the file. */
const DEATHS_TO_BLAME = 3;
const WRITE_TRIES = 8;

/** The work's result, or why the user's file does not allow it. */
export async function orRefusal<T>(work: () => Promise<T>): Promise<T | Refused> {
  try {
    return await work();
  } catch (error) {
    if (isInputError(error)) return { refusal: error.message };
    throw error;
  }
}

/**
 * The same, and it also refuses a file on which workers keep dying. A worker that dies cannot report it, so each attempt
 * is stored as a death beforehand, and taken back when the work returns or throws. The worker must do no other work
 * meanwhile. `task` tells apart the pieces of work on one file.
 */
export async function orRefusalIfDeadly<T>(
  { bucket, job }: Pick<StepContext, "bucket" | "job">,
  file: Entry,
  task: string,
  work: () => Promise<T>,
): Promise<T | Refused> {
  // Outside the job's own folder, so that the next job goes on where this one ran out of attempts.
  const key = `${FOLDERS.scratch}deaths/${digestOf([file.key, file.tag, task])}.json`;
  const { value: known } = await fetchJson<{ deaths: number; job: string }>(bucket, key);
  const note = (deaths: number): Promise<void> => putJson(bucket, key, { deaths, job: job.id });
  let deaths = known && (known.job === job.id || !job.isForced) ? known.deaths : 0;
  if (deaths >= DEATHS_TO_BLAME) {
    const memory = job.kind === "retrain" ? "retrainMegabytes" : "workerMegabytes";
    const refusal =
      `${file.key} killed its worker ${deaths} times, which ran out of memory or time. ` +
      `Cut it into smaller files, or raise ${memory} and run "undertone cloud redrive".`;
    return { refusal, killsWorkers: true };
  }
  await note(deaths + 1);
  try {
    const result = await orRefusal(work);
    deaths = 0;
    return result;
  } finally {
    await insist(() => note(deaths));
  }
}

/** An outage that failed the work may fail this write too, and would then pass for a death. */
async function insist(write: () => Promise<void>): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (tries === WRITE_TRIES) throw error;
      await setTimeout(250 * 2 ** tries);
    }
  }
}

/** The files that were refused, given what came of each. */
export function refusalsAmong(files: readonly Entry[], results: readonly (object | Refused)[]): Refusal[] {
  return results.flatMap((result, at) => {
    const { key, tag } = files[at];
    return "refusal" in result ? { key, tag, reason: result.refusal, killsWorkers: result.killsWorkers } : [];
  });
}
