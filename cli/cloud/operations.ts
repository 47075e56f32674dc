import { GetQueueAttributesCommand, type SQSClient, StartMessageMoveTaskCommand } from "@aws-sdk/client-sqs";
import { sendRequest } from "../../functions/aws/job-queue.ts";
import { type JobRecord, latestRecords, RETRAIN, readRecord, recentRecords } from "../../lexicon-jobs/cloud/job.ts";
import { currentLexicons } from "../../lexicon-jobs/cloud/lexicon-versions.ts";
import { readServing, SHIPPED } from "../../lexicon-jobs/cloud/model-versions.ts";
import { unusedWordsNotice } from "../../lexicon-jobs/cloud/own-words.ts";
import { mapAll } from "../../lexicon-jobs/in-order.ts";
import { InputError, quote } from "../../shared/errors.ts";
import { printable, tell } from "../terminal.ts";
import { type Locator, withDeployment } from "./deployment.ts";
import { classesOfVersion } from "./version-classes.ts";
import { withdrawnFiles } from "./withdrawn-files.ts";

const MOST_FILES_SHOWN = 20;

const print = (line: string): void => console.log(printable(line));
const describeJob = ({ id, state, subject, message, progress }: JobRecord): string =>
  `${id.padEnd(36)}  ${state.padEnd(10)}  ${subject}  ${message}` +
  (progress ? ` Step ${progress.step}: ${progress.done} of ${progress.total} done.` : "");
const isOpen = ({ state }: JobRecord): boolean => state === "running" || state === "failed";
/** A larger worker may manage a file that killed the last ones. */
const isWorthRerunning = ({ state, leftOut = [] }: JobRecord): boolean =>
  state === "failed" || leftOut.some(({ killsWorkers }) => killsWorkers);

async function depthOf(sqs: SQSClient, QueueUrl: string): Promise<number> {
  const { Attributes } = await sqs.send(
    new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ["ApproximateNumberOfMessages"] }),
  );
  return Number(Attributes?.ApproximateNumberOfMessages ?? 0);
}

export function showStatus(options: Locator & { json?: boolean }): Promise<void> {
  return withDeployment(options, async (deployment) => {
    const { bucket, sqs, endpoint, queueUrl, deadLettersUrl, nameOf } = deployment;
    const [serving, lexicons, latest, queued, deadLetters] = await Promise.all([
      readServing(bucket),
      currentLexicons(bucket),
      latestRecords(bucket),
      depthOf(sqs, queueUrl),
      depthOf(sqs, deadLettersUrl),
    ]);
    const jobs = latest.filter(isOpen);
    const classes = await classesOfVersion(bucket, serving.id);
    const notes = classes ? await unusedWordsNotice(bucket, classes) : [];
    const model = { ...serving, id: nameOf(serving.id), isShipped: serving.id === SHIPPED, classes };
    const rescore = await withdrawnFiles(deployment, serving, latest);
    const status = { endpoint, bucket: bucket.name, model, lexicons, queued, deadLetters, jobs, rescore, notes };
    if (options.json) return console.log(JSON.stringify(status));
    print(`Endpoint  ${endpoint}`);
    print(`Bucket    s3://${bucket.name}/`);
    print(`Model     ${model.id}${model.isShipped ? ` (${SHIPPED})` : ""}${model.isPinned ? ", pinned" : ""}`);
    if (classes) print(`Classes   ${classes.join(", ")}`);
    for (const note of notes) print(`Note      ${note}`);
    print(`Queue     ${queued} waiting, ${deadLetters} dead`);
    for (const { folder } of lexicons) print(`Lexicon   ${folder}`);
    for (const job of jobs) print(`Job       ${describeJob(job)}`);
    for (const file of rescore.slice(0, MOST_FILES_SHOWN))
      print(`Rescore   ${file.key}  Scored by ${file.model}, which was withdrawn.`);
    if (rescore.length > MOST_FILES_SHOWN)
      print(`Rescore   and ${rescore.length - MOST_FILES_SHOWN} more, which --json lists`);
  });
}

export function showJobs(id: string | undefined, options: Locator & { count: number; json?: boolean }): Promise<void> {
  return withDeployment(options, async ({ bucket }) => {
    if (id !== undefined) {
      const record = await readRecord(bucket, id);
      if (!record) throw new InputError(`There is no job ${quote(id)}. "undertone cloud jobs" lists them.`);
      return console.log(JSON.stringify(record, null, options.json ? 0 : 2));
    }
    const records = await recentRecords(bucket, options.count);
    if (records.length === 0) tell("No job has run yet.");
    for (const record of records) print(options.json ? JSON.stringify(record) : describeJob(record));
  });
}

export function retrain(options: Locator): Promise<void> {
  return withDeployment(options, async ({ sqs, queueUrl }) => {
    await sendRequest(sqs, queueUrl, { ...RETRAIN, force: true });
    tell('Asked for retraining. "undertone cloud jobs" shows how it goes.');
  });
}

export function redrive(options: Locator): Promise<void> {
  return withDeployment(options, async (deployment) => {
    const { bucket, sqs, queueUrl, deadLettersUrl, deadLettersArn } = deployment;
    const dead = await depthOf(sqs, deadLettersUrl);
    if (dead > 0) await sqs.send(new StartMessageMoveTaskCommand({ SourceArn: deadLettersArn }));
    const latest = await latestRecords(bucket);
    // A job that was stopped from outside still reads "running". Asking about it makes the dispatcher look.
    const open = latest.filter((job) => isOpen(job) || isWorthRerunning(job));
    await mapAll(open, (job) =>
      sendRequest(sqs, queueUrl, { kind: job.kind, subject: job.subject, force: isWorthRerunning(job) }),
    );
    tell(`Replaying ${dead} dead letters and ${open.filter(isWorthRerunning).length} failed jobs.`);
    const rescore = await withdrawnFiles(deployment, await readServing(bucket), latest);
    await mapAll(rescore, ({ key }) => sendRequest(sqs, queueUrl, { kind: "annotate", subject: key, force: true }));
    if (rescore.length > 0) tell(`Scoring ${rescore.length} files again, which a withdrawn model had scored.`);
  });
}
