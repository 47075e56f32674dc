import { mapAll } from "../in-order.ts";
import { putJson } from "../store.ts";
import { type Bucket, digestOf, fetchJson } from "./bucket.ts";
import { FOLDERS } from "./folders.ts";
import { spellAsSettings } from "./spell-settings.ts";
import type { JobKind } from "./stages.ts";

/** Asks for a subject to be brought up to date. It says nothing of what changed, so order and repeats do not matter. */
export interface JobRequest {
  readonly kind: JobKind;
  /** A corpus's folder, a file of the inbox, or the labelled folder. */
  readonly subject: string;
  /** Run even if nothing has changed. */
  readonly force?: boolean;
}

export const RETRAIN: JobRequest = { kind: "retrain", subject: FOLDERS.labelled };

export interface Job extends Omit<JobRequest, "force"> {
  /** Ids sort by time. */
  readonly id: string;
  readonly started: string;
  /** The subject's job before this one. */
  readonly previous?: string;
  /** It was asked for by hand, so it tries again the files that killed workers. */
  readonly isForced?: boolean;
}

/** A version of a file that could not be read, and was left out. */
export interface Refusal {
  readonly key: string;
  readonly tag: string;
  readonly reason: string;
  readonly killsWorkers?: boolean;
}

export interface Outcome {
  readonly state: "running" | "succeeded" | "failed" | "superseded" | "skipped";
  /** What happened, or what went wrong. It may quote a file, so it is never logged. */
  readonly message: string;
  /** Set when the failure is the stack's and not the input's, so that the same input deserves another try. */
  readonly isFault?: boolean;
  readonly output?: string;
  readonly counts?: object;
  readonly leftOut?: readonly Refusal[];
}

/** How far a running job is. A step that is not a map has one item. */
export interface Progress {
  readonly step: string;
  readonly done: number;
  readonly total: number;
}

export interface JobRecord extends Job, Outcome {
  /** Only while it runs. */
  readonly progress?: Progress;
  /** Of the inputs that the job saw. */
  readonly fingerprint?: string;
  readonly finished?: string;
}

const LATEST = `${FOLDERS.jobs}latest/`;

export const recordKey = (id: string): string => `${FOLDERS.jobs}${id}.json`;
export const latestKey = (subject: string): string => `${LATEST}${digestOf(subject)}.json`;
export const scratchOf = ({ id }: Job): string => FOLDERS.scratch + id;

export function newJob({ kind, subject, force }: JobRequest, previous?: string): Job {
  const started = new Date().toISOString();
  const id = `${started.replace(/[-:.Z]/g, "")}-${kind}-${crypto.randomUUID().slice(0, 8)}`;
  return { id, kind, subject, started, previous, ...(force && { isForced: true }) };
}

export async function readRecord(bucket: Bucket, id: string): Promise<JobRecord | undefined> {
  return (await fetchJson<JobRecord>(bucket, recordKey(id))).value;
}

/** The fields of a record, at any depth, that may hold an error's message. A class's counts may have such a name too. */
const MESSAGES = ["message", "reason", "first", "firstFailure"];

export function writeRecord(bucket: Bucket, record: JobRecord): Promise<void> {
  const spelled = JSON.parse(JSON.stringify(record), (field, value) =>
    MESSAGES.includes(field) && typeof value === "string" ? spellAsSettings(value) : value,
  );
  return putJson(bucket, recordKey(record.id), spelled);
}

export const noticeSubjectOf = (kind: JobKind, state: string): string => `Undertone ${kind} job ${state}`;

/** What the topic hears of a job. It holds none of users' text. */
export function noticeOf({ id, kind, subject, state, output }: JobRecord): object {
  return { id, kind, subject, state, output, record: recordKey(id) };
}

/** The newest first. */
export async function recentRecords(bucket: Bucket, count: number): Promise<JobRecord[]> {
  const entries = (await bucket.list(FOLDERS.jobs)).filter(({ key }) => !key.startsWith(LATEST));
  const found = await mapAll(entries.slice(-count).reverse(), ({ key }) => fetchJson<JobRecord>(bucket, key));
  return found.flatMap(({ value }) => value ?? []);
}

/** The last job of each subject. */
export async function latestRecords(bucket: Bucket): Promise<JobRecord[]> {
  const found = await mapAll(await bucket.list(LATEST), async ({ key }): Promise<JobRecord | undefined> => {
    const { value: job } = await fetchJson<Job>(bucket, key);
    return job && ((await readRecord(bucket, job.id)) ?? { ...job, state: "running", message: "Waiting to start." });
  });
  return found.filter((record) => record !== undefined);
}
