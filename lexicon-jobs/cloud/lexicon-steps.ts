import { InputError } from "../../shared/errors.ts";
import { choiceIn, type LanguageChoice } from "../../shared/languages/language-choice.ts";
import { loadRules } from "../../shared/languages/load-rules.ts";
import { COUNTING_VERSION } from "../../shared/lexicon/counter.ts";
import { tablesFor } from "../../shared/lexicon/counts.ts";
import { PARTITIONS } from "../../shared/lexicon/occurrences.ts";
import { describeTally } from "../../shared/lexicon/tally.ts";
import { collect, mapAll } from "../in-order.ts";
import type { StoredBlocks } from "../lexicon/blocks.ts";
import { type CountTask, countShard } from "../lexicon/count.ts";
import { addSummaries, type CorpusIndex, indexKey, putIndex, readSummary, type Summary } from "../lexicon/gather.ts";
import { planCounts } from "../lexicon/plan.ts";
import { publishManifest, publishTable } from "../lexicon/publish.ts";
import { reducePart } from "../lexicon/reduce.ts";
import { DEFAULT_MIN_COUNT, type LexiconSettings } from "../lexicon/settings.ts";
import { folderOf, type TargetTable, tablesOf } from "../lexicon/targets.ts";
import { getJson, putJson } from "../store.ts";
import { digestOf, type Entry } from "./bucket.ts";
import { readCorpusSettings } from "./corpus-settings.ts";
import { FOLDERS } from "./folders.ts";
import type { Outcome, Refusal } from "./job.ts";
import { type Ledger, planMerge, readLedger, staleAmong, writeLedger } from "./ledger.ts";
import { corpusNameOf, makeCurrent, versionFolderOf, withdrawLexicon } from "./lexicon-versions.ts";
import { SHIPPED } from "./model-versions.ts";
import { orRefusal, orRefusalIfDeadly, type Refused, refusalsAmong } from "./refusals.ts";
import { inputsOf, type StepContext, type Steps } from "./run-step.ts";

interface Survey {
  readonly minCount: number;
  readonly choice: LanguageChoice;
  readonly files: readonly SurveyedFile[];
  readonly ledger: Ledger;
  /** The keys of the corpus's counts when the job began. Only these are removed, so a later job's counts are safe. */
  readonly stored: readonly string[];
}

interface SurveyedFile {
  readonly entry: Entry;
  /** The index of its settings in the job's list of them. */
  readonly settings: number;
  /** Names the file's version and all else that its counts depend on. */
  readonly version: string;
  readonly isNew: boolean;
}

type Split = { readonly tasks: CountTask[] } | Refused;

interface Gathered {
  readonly counts: { readonly files: number; readonly newFiles: number; readonly shards: number };
  readonly leftOut: readonly Refusal[];
  /** Why the rest of the files make no lexicon. */
  readonly problem?: string;
  readonly parts: number;
  /** The ledger to come, if the reducers make a new total. */
  readonly renewed?: Ledger;
  readonly stale: readonly string[];
}

const countsOf = ({ job }: StepContext): string => `${FOLDERS.counts}${corpusNameOf(job)}/`;
const shareKey = ({ scratch }: StepContext, part: number): string => `${scratch}/total/${part}.json`;
const splitKey = ({ scratch }: StepContext, version: string): string => `${scratch}/splits/${version}.json`;
const sizeKey = (scratch: string, target: TargetTable): string =>
  `${folderOf(`${scratch}/sizes`, target)}/${target.table}`;
const indexOf = ({ bucket, scratch }: StepContext): Promise<CorpusIndex> => getJson(bucket, indexKey(scratch));
const surveyOf = ({ bucket, scratch }: StepContext): Promise<Survey> => getJson(bucket, `${scratch}/survey.json`);
const gatheredOf = ({ bucket, scratch }: StepContext): Promise<Gathered> => getJson(bucket, `${scratch}/gathered.json`);

/** Rebuilds a corpus's lexicon from its current files, and counts only those that it has not seen. */
export const LEXICON_STEPS: Steps<"lexicon"> = {
  async survey(context) {
    const { bucket, job, scratch } = context;
    const inputs = await inputsOf(context);
    if ([...inputs.files, ...inputs.settings].some(({ key }) => key === job.subject)) {
      throw new InputError(`${job.subject} is in no corpus. Move it to ${FOLDERS.corpora}NAME/.`);
    }
    const settingsOf = await readCorpusSettings(bucket, job.subject, inputs.settings);
    const listing = await bucket.list(countsOf(context));
    const ledger = await readLedger(bucket, countsOf(context), listing);
    const settings = [...new Set(inputs.files.map(({ key }) => settingsOf(key)))];
    // What counts as English depends on the shipped model's identifier.
    const judge = settings.some(({ englishOnly }) => englishOnly) && (await context.loadModel(SHIPPED)).id;
    const choice = choiceIn(settingsOf(job.subject));
    // COUNTING_VERSION covers English, named or not. Any other language's counts last as long as its rules do.
    const { language = "en" } = choice;
    const rules = language === "en" ? [] : [digestOf([language, await loadRules(language)])];
    const files = inputs.files.map((entry) => {
      const own = settingsOf(entry.key);
      const version = digestOf([
        entry.key,
        entry.tag,
        { ...own, minCount: undefined, language: undefined },
        COUNTING_VERSION,
        own.englishOnly && judge,
        ...rules,
      ]);
      const known = ledger.files[version];
      const isNew = !known || (job.isForced === true && "killsWorkers" in known);
      return { entry, settings: settings.indexOf(own), version, isNew };
    });
    const { minCount = DEFAULT_MIN_COUNT } = settingsOf(job.subject);
    const stored = listing.map(({ key }) => key);
    await putJson(bucket, `${scratch}/settings.json`, settings);
    await putJson(bucket, `${scratch}/survey.json`, { minCount, choice, files, ledger, stored } satisfies Survey);
    return files.filter(({ isNew }) => isNew);
  },

  async split(context, { entry, settings, version }: SurveyedFile) {
    const { bucket, scratch, shardBytes } = context;
    const { key } = entry;
    const file = { key, name: key, counts: countsOf(context) + version, scratch: `${scratch}/shards/${version}` };
    const options = (await getJson<LexiconSettings[]>(bucket, `${scratch}/settings.json`))[settings];
    const split: Split = await orRefusalIfDeadly(context, entry, `split ${version}`, async () => ({
      tasks: await collect(planCounts(bucket.pinned(entry), file, options, shardBytes)),
    }));
    await putJson(bucket, splitKey(context, version), split);
  },

  async collect(context) {
    const fresh = (await surveyOf(context)).files.filter(({ isNew }) => isNew);
    const shards = await mapAll(fresh, async ({ entry, version }) => {
      const split = await getJson<Split>(context.bucket, splitKey(context, version));
      return "tasks" in split ? split.tasks.map((_, shard) => ({ entry, version, shard })) : [];
    });
    return shards.flat();
  },

  async count(context, { entry, version, shard }: { entry: Entry; version: string; shard: number }) {
    const { bucket } = context;
    const split = await getJson<Split>(bucket, splitKey(context, version));
    if ("refusal" in split) return;
    const task = split.tasks[shard];
    const model = task.englishOnly ? await context.loadModel(SHIPPED) : undefined;
    const refused = await orRefusalIfDeadly(context, entry, `count ${task.output}`, () =>
      countShard(bucket.pinned(entry), task, model?.data.identifier, context.lendReader),
    );
    // In place of the file's tasks, so that its other shards kill no more workers.
    if (refused) await putJson(bucket, splitKey(context, version), refused);
  },

  async gather(context) {
    const { bucket, scratch } = context;
    const { files, minCount, choice, ledger, stored } = await surveyOf(context);
    const results = await mapAll(files, async ({ version, isNew }) =>
      isNew ? resultOf(context, version) : ledger.files[version],
    );
    const versions = files.map(({ version }) => version);
    const counted = Object.fromEntries(versions.map((version, at) => [version, results[at]]));
    const merge = planMerge({ ...ledger, files: { ...ledger.files, ...counted } }, countsOf(context), versions);
    if (files.length > 0) await writeLedger(bucket, countsOf(context), merge.before);
    const summary = addSummaries(results.filter((result) => "counts" in result));
    // A reducer holds the lines of every class's lexicon, so more classes need more reducers.
    const parts = Math.min(PARTITIONS, merge.sources.parts * tablesFor(summary.tally.classes?.length ?? 2));
    const index = await orRefusal(() =>
      putIndex(bucket, scratch, { ...summary, ...merge.sources, ...choice, parts, minCount }),
    );
    const gathered: Gathered = {
      counts: {
        files: files.length,
        newFiles: files.filter(({ isNew }) => isNew).length,
        shards: summary.counts.length,
      },
      leftOut: refusalsAmong(
        files.map(({ entry }) => entry),
        results,
      ),
      ...("refusal" in index
        ? { problem: index.refusal, parts: 0 }
        : { parts: index.parts, renewed: index.total && merge.after }),
      stale: staleAmong(stored, countsOf(context), merge),
    };
    await putJson(bucket, `${scratch}/gathered.json`, gathered);
    return Array.from({ length: gathered.parts }, (_, part) => ({ part }));
  },

  async reduce(context, { part }: { part: number }) {
    const share = await reducePart(context.bucket, { scratch: context.scratch, part });
    if (share) await putJson(context.bucket, shareKey(context, part), share);
  },

  async arrange(context) {
    const { bucket } = context;
    const { problem, parts, renewed } = await gatheredOf(context);
    if (renewed?.total) {
      const counts = await mapAll(Array(parts).keys(), (part) =>
        getJson<StoredBlocks>(bucket, shareKey(context, part)),
      );
      await writeLedger(bucket, countsOf(context), { ...renewed, total: { ...renewed.total, counts } });
    }
    return problem ? [] : tablesOf((await indexOf(context)).tally).map((table) => ({ ...table, parts }));
  },

  async write({ bucket, job, scratch }, table: TargetTable & { parts: number }) {
    const size = await publishTable(bucket, { ...table, scratch, folder: versionFolderOf(job) });
    await putJson(bucket, sizeKey(scratch, table), size);
  },

  async publish(context) {
    const { bucket, job } = context;
    const { counts, leftOut, problem, stale } = await gatheredOf(context);
    if (problem && counts.files > 0) return { state: "failed", message: problem, leftOut };
    const outcome = { ...(problem ? await withdraw(context) : await publishBuild(context, counts)), leftOut };
    if (outcome.state === "succeeded" && job.subject.endsWith("/")) await bucket.remove(stale);
    return outcome;
  },
};

/** What came of counting a new file. */
async function resultOf(context: StepContext, version: string): Promise<Summary | Refused> {
  const split = await getJson<Split>(context.bucket, splitKey(context, version));
  if ("refusal" in split) return split;
  const outputs = split.tasks.map(({ output }) => output);
  return orRefusal(() => readSummary(context.bucket, outputs));
}

async function publishBuild(context: StepContext, counts: Gathered["counts"]): Promise<Outcome> {
  const { bucket, job, scratch } = context;
  const index = await indexOf(context);
  const sizes = await mapAll(tablesOf(index.tally), (table) => getJson<number>(bucket, sizeKey(scratch, table)));
  const folder = versionFolderOf(job);
  const manifest = await orRefusal(() => publishManifest(bucket, folder, index, sizes));
  if ("refusal" in manifest) {
    await bucket.remove((await bucket.list(`${folder}/`)).map(({ key }) => key));
    return { state: "failed", message: manifest.refusal };
  }
  const { tally, entries, classes } = manifest;
  if (!(await makeCurrent(bucket, job, classes))) return { state: "superseded", message: "A later job has published." };
  return {
    state: "succeeded",
    message: `Built ${classes ? `${classes.length} lexicons` : "a lexicon"} from ${describeTally(tally)}.`,
    output: `${folder}/`,
    counts: { ...counts, tally, entries, failures: index.failures },
  };
}

async function withdraw({ bucket, job }: StepContext): Promise<Outcome> {
  if (job.subject.endsWith("/")) await withdrawLexicon(bucket, job);
  return { state: "succeeded", message: "There are no files, and so no lexicon." };
}
