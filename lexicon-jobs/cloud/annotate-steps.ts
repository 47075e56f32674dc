import { InputError } from "../../shared/errors.ts";
import { describeFailures } from "../../shared/records/failures.ts";
import type { Layout } from "../../shared/records/layout.ts";
import { type Position, START } from "../../shared/records/read/chunks.ts";
import { ByteWriter } from "../../shared/records/write/byte-writer.ts";
import { checkSettings } from "../../shared/report/settings.ts";
import { checkSampleSettings, type SampleSettings } from "../../shared/sample/settings.ts";
import type { OwnWord } from "../../shared/text/own-words.ts";
import {
  type AnnotateSummary,
  addSummaries,
  annotateChunk,
  countsByAnswer,
  NOTHING_ANNOTATED,
  requireSomeRead,
  totalOf,
} from "../annotate/annotate-chunk.ts";
import { type Column, headerOf } from "../annotate/annotation-writers.ts";
import { type OutputPlan, planOutput } from "../annotate/output-plan.ts";
import { planDetails } from "../detail-settings.ts";
import { collect, mapAll } from "../in-order.ts";
import { openStored } from "../open-stored.ts";
import { readShard, type Shard, splitIntoShards } from "../shards.ts";
import { getJson, putJson, type Store } from "../store.ts";
import { type Entry, Superseded } from "./bucket.ts";
import { noteOnLabels, putReport, putSummary, type ReportPlan } from "./bulk-report.ts";
import { putDraw, putSheet, readLabelledSheet } from "./bulk-sample.ts";
import { annotatedStem, manifestKey } from "./folders.ts";
import { readServing } from "./model-versions.ts";
import { readOwnWords, unusedWordsNotice } from "./own-words.ts";
import { planPosts, postsFooter, postsKey, postsPart } from "./posts-file.ts";
import { inputsOf, type StepContext, type Steps } from "./run-step.ts";
import { InboxSettings, readSettings } from "./settings-files.ts";
import { spellAsSettings } from "./spell-settings.ts";

interface Plan {
  readonly entry: Entry;
  /** Every shard is scored by this one, whatever is promoted meanwhile. */
  readonly model: string;
  readonly words: readonly OwnWord[];
  readonly language?: string;
  readonly layout: Layout;
  readonly start: Position;
  readonly output: OutputPlan;
  readonly sources?: readonly number[];
  readonly notes: readonly string[];
  readonly report?: ReportPlan;
  readonly sample?: Required<SampleSettings>;
  readonly shards: readonly Shard[];
}

interface Part {
  readonly size: number;
  readonly summary: AnnotateSummary;
  /** Of a part of a Parquet file. */
  readonly rowGroups?: string;
}

/** S3 joins no more parts than this. */
const MOST_SHARDS = 10_000;

const planOf = ({ bucket, scratch }: StepContext): Promise<Plan> => getJson(bucket, `${scratch}/plan.json`);
const partKey = ({ scratch }: StepContext, shard: number): string => `${scratch}/parts/${shard}`;

async function putPiece(store: Store, key: string, bytes: Uint8Array): Promise<Pick<Entry, "key" | "size">> {
  await store.put(key, bytes);
  return { key, size: bytes.length };
}

/** Annotates a file of the inbox, into the bytes that the command would write or into its file of the posts table. */
export const ANNOTATE_STEPS: Steps<"annotate"> = {
  async plan(context) {
    const { bucket, job, scratch, loadModel } = context;
    const inputs = await inputsOf(context);
    const [entry] = inputs.files;
    if (!entry) throw new Superseded(`${job.subject} was deleted.`);
    // The newest settings, not the listed version: changing them starts no job, so it must not supersede this one.
    const settings = (await readSettings(() => bucket, inputs.settings, InboxSettings))(entry.key);
    const model = await loadModel(settings.model ?? (await readServing(bucket)).id);
    const report = settings.report === false ? undefined : checkSettings(settings);
    const details = planDetails(model, settings);
    const sample = settings.sample && checkSampleSettings(settings.sample, model);
    const store = bucket.pinned(entry);
    const notes = await unusedWordsNotice(bucket, model.data.classes);
    const sheet =
      report && sample
        ? await readLabelledSheet(bucket, annotatedStem(job.subject), model, settings.labelMap).catch(
            (error) => void notes.push(noteOnLabels(error)),
          )
        : undefined;
    const records = await openStored(store, entry.key, {
      ...settings,
      onNote: (note) => notes.push(spellAsSettings(note)),
    });
    const shardBytes = Math.max(context.shardBytes, Math.ceil(entry.size / MOST_SHARDS));
    const found = await collect(splitIntoShards(store, entry.key, records, `${scratch}/shards`, shardBytes));
    if (found.length > MOST_SHARDS)
      throw new InputError(`${entry.key} unpacks to over ${MOST_SHARDS} shards. Split it up.`);
    // An empty file still has an output, and perhaps a header.
    const shards = found.length > 0 ? found : [{ key: entry.key, start: 0, end: 0 }];
    const { layout, start } = records;
    const { output: format = "jsonl" } = settings;
    const { classes } = model.data;
    const { plan: output, sources } =
      format === "parquet"
        ? planPosts(layout, classes, details)
        : { plan: planOutput(format, [layout], classes, settings, details), sources: undefined };
    await putJson(bucket, `${scratch}/plan.json`, {
      entry,
      model: model.id,
      words: await readOwnWords(bucket),
      language: settings.language,
      layout,
      start,
      output,
      sources,
      notes,
      report: report && { settings: report, sheet },
      sample,
      shards,
    } satisfies Plan);
    return shards.slice(0, -1).flatMap(({ before }, shard) => (before ? [] : [{ shard }]));
  },

  /** Ids and error messages number records and lines from the top of the file, which a byte range cannot know. */
  async measure(context, { shard }: { shard: number }) {
    const { entry, layout, shards } = await planOf(context);
    let length = START;
    for await (const { after } of readShard(context.bucket.pinned(entry), shards[shard], layout)) length = after;
    await putJson(context.bucket, `${context.scratch}/lengths/${shard}`, length);
  },

  async number(context) {
    const { start, shards } = await planOf(context);
    const lengthOf = (shard: number): Promise<Position> =>
      getJson(context.bucket, `${context.scratch}/lengths/${shard}`);
    const previous = await mapAll(shards.entries(), async ([at, { before }]) =>
      before || at === 0 ? START : lengthOf(at - 1),
    );
    let position = start;
    return shards.map(({ before }, shard) => {
      const { lines, records } = previous[shard];
      position = before ?? { lines: position.lines + lines, records: position.records + records };
      return { shard, before: position };
    });
  },

  async score(context, { shard, before }: { shard: number; before: Position }) {
    const { bucket, loadModel } = context;
    const {
      entry,
      layout,
      output,
      sources,
      report,
      sample,
      shards,
      model: id,
      words,
      language,
    } = await planOf(context);
    const model = await loadModel(id, words);
    let summary = NOTHING_ANNOTATED;
    const pieces: (Uint8Array | Column[])[] = [];
    const chunks = await collect(readShard(bucket.pinned(entry), shards[shard], layout, before));
    const out = new ByteWriter();
    for (const chunk of chunks) {
      const result = annotateChunk(model, { chunk, layout, plan: output, sources, language }, out);
      summary = addSummaries(summary, result.summary);
      pieces.push(result.output);
    }
    const isFirst = shard === 0;
    const { bytes, rowGroups } =
      output.format === "parquet"
        ? await postsPart(
            output,
            pieces as Column[][],
            { file: entry.key, model: id, classes: model.data.classes },
            isFirst,
          )
        : { bytes: Buffer.concat([...(isFirst ? [headerOf(output)] : []), ...(pieces as Uint8Array[])]) };
    await bucket.put(partKey(context, shard), bytes);
    if (report) await putSummary(bucket, partKey(context, shard), model, chunks, layout, report);
    if (sample) await putDraw(bucket, partKey(context, shard), model, chunks, { layout, settings: sample, language });
    await putJson(bucket, `${partKey(context, shard)}.json`, { size: bytes.length, summary, rowGroups } satisfies Part);
  },

  async join(context) {
    const { bucket, job, scratch, loadModel } = context;
    const plan = await planOf(context);
    const keys = plan.shards.map((_, shard) => partKey(context, shard));
    const parts = await mapAll(keys, async (key) => ({ key, ...(await getJson<Part>(bucket, `${key}.json`)) }));
    const summary = parts.map((part) => part.summary).reduce(addSummaries);
    requireSomeRead(summary);
    const [total, { failures }] = [totalOf(summary), summary];
    const stem = annotatedStem(job.subject);
    const isParquet = plan.output.format === "parquet";
    const output = isParquet ? postsKey(job.subject) : `${stem}.${plan.output.format}`;
    const ending = isParquet ? [await putPiece(bucket, `${scratch}/footer`, await postsFooter(parts))] : [];
    const model = await loadModel(plan.model, plan.words);
    // S3 copies the parts while this process merges their summaries.
    const [, report, sheet] = await Promise.all([
      bucket.join(output, [...parts, ...ending]),
      plan.report && total > 0 ? putReport(bucket, stem, keys, model, job.subject, plan.report) : undefined,
      plan.sample && putSheet(bucket, stem, keys, plan.sample),
    ]);
    // The table must not keep the rows of an earlier upload. A first upload is spared the request.
    if (!isParquet && job.previous) await bucket.remove([postsKey(job.subject)]);
    const usedLabels = plan.report?.sheet && !report?.note;
    const notes = [...plan.notes, ...(usedLabels ? [] : [report, sheet].flatMap((each) => each?.note ?? []))];
    const counts = {
      rows: {
        in: total + failures.count,
        out: total + failures.count,
        scored: total,
        failed: failures.count,
        notices: failures.notices,
      },
      labels: countsByAnswer(summary, model.data.classes),
      firstFailure: failures.first,
      notes: notes.length > 0 ? notes : undefined,
    };
    await putJson(bucket, manifestKey(job.subject), {
      job: job.id,
      input: plan.entry,
      output,
      report: report?.key,
      sample: sheet?.key,
      model: plan.model,
      ...counts,
    });
    const message = `Scored ${total} posts.${failures.count > 0 ? ` ${describeFailures(failures)}` : ""}`;
    return { state: "succeeded", message, output, counts };
  },
};
