import { putJson } from "../store.ts";
import { type Bucket, digestOf, fetchJson } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import type { JobRequest } from "./job.ts";

export interface QueuedRequest extends JobRequest {
  /** Set once it has been put back: when that first happened, and when it is to return, in milliseconds. */
  readonly wait?: { readonly since: number; readonly due: number };
}

export type Sender = (request: QueuedRequest, delaySeconds: number) => Promise<void>;

const [LEAST_SECONDS, MOST_SECONDS] = [2, 300];

/** About half as long as it has waited, so that a long wait takes few rounds. Chance spreads a burst's requests out. */
function backoffOf({ wait }: QueuedRequest): number {
  const waited = wait ? (Date.now() - wait.since) / 1000 : 0;
  const longest = Math.min(MOST_SECONDS, LEAST_SECONDS + 0.75 * waited);
  return Math.ceil((longest * (1 + 2 * Math.random())) / 3);
}

/**
 * Sends the request as a new message, since one that was handed back would soon count as dead.
 * It is dropped if another for its subject is still to come, which will see all that this one would.
 */
export async function askAgain(
  bucket: Bucket,
  send: Sender,
  request: QueuedRequest,
  seconds = backoffOf(request),
): Promise<void> {
  const key = `${FOLDERS.scratch}waiting/${digestOf(request.subject)}.json`;
  // The note only saves a message, so a request can do without it.
  const { value: next = 0 } = await fetchJson<number>(bucket, key).catch(() => ({ value: 0 }));
  const now = Date.now();
  if (!request.force && next > now && next !== request.wait?.due) return;
  const due = now + seconds * 1000;
  // The message goes first, so that the note never promises one that was not sent.
  await send({ ...request, wait: { since: request.wait?.since ?? now, due } }, seconds);
  await putJson(bucket, key, due);
}
