import { RetentionDays } from "aws-cdk-lib/aws-logs";
import { z } from "zod";
import { MAPS } from "../lexicon-jobs/cloud/stages.ts";

const count = z.int().min(1);
const megabytes = z.int().min(512).max(10_240);

/** Plain data, so that cdk.json can hold it. docs/aws.md explains each one. */
const Schema = z.strictObject({
  jwt: z
    .strictObject({
      issuer: z.string().min(1),
      audience: z.array(z.string()).min(1),
      scopes: z.array(z.string()).optional(),
    })
    .optional(),
  throttle: z.strictObject({ rate: count.default(100), burst: count.default(200) }).prefault({}),
  schedule: z
    .strictObject({
      cron: z
        .string()
        .regex(/^(\S+ ){5}\S+$/, 'Give six fields, as in "0 3 * * ? *"')
        .default("0 3 * * ? *"),
      timeZone: z.string().refine(isTimeZone, "Give a name such as Europe/London").default("UTC"),
    })
    .prefault({}),
  concurrency: z.partialRecord(z.enum(MAPS), count.max(10_000)).default({}),
  concurrentJobs: count.max(100).default(2),
  // A message that is 15 minutes old raises QueueStalled.
  rebuildDelaySeconds: z.int().min(0).max(600).default(60),
  shardBytes: count
    .min(1024)
    .max(128 * 2 ** 20)
    .default(32 * 2 ** 20),
  workerMegabytes: megabytes.default(1769),
  retrainMegabytes: megabytes.default(3008),
  scorerReservedConcurrency: count.optional(),
  oldVersionDays: count.default(30),
  logRetentionDays: z.enum(RetentionDays).default(RetentionDays.ONE_MONTH),
  alertEmail: z.string().min(1).optional(),
});

export type UndertoneProps = z.input<typeof Schema>;
export type Settings = z.output<typeof Schema>;

export function settingsFrom(props: UndertoneProps): Settings {
  const { data, error } = Schema.safeParse(props);
  if (error) throw new Error(`Undertone's settings are wrong:\n${z.prettifyError(error)}`);
  return data;
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}
