import { mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { classFolders } from "../lexicon-jobs/lexicon/class-folders.ts";
import type { CountTask } from "../lexicon-jobs/lexicon/count.ts";
import { gatherCounts } from "../lexicon-jobs/lexicon/gather.ts";
import type { LexiconManifest } from "../lexicon-jobs/lexicon/manifest.ts";
import { planCounts } from "../lexicon-jobs/lexicon/plan.ts";
import { publishManifest } from "../lexicon-jobs/lexicon/publish.ts";
import {
  checkedChoice,
  DEFAULT_MIN_COUNT,
  type LexiconSettings,
  ownClassesOf,
} from "../lexicon-jobs/lexicon/settings.ts";
import { tablesOf } from "../lexicon-jobs/lexicon/targets.ts";
import { explainFileError } from "../lexicon-jobs/local/file-errors.ts";
import { files, nameOf, statIfPresent, totalSize } from "../lexicon-jobs/local/file-store.ts";
import { removeAbandoned, withTemporaryPath } from "../lexicon-jobs/local/temporary.ts";
import { Threads } from "../lexicon-jobs/local/threads.ts";
import type { Progress } from "../shared/progress.ts";
import type { Failures } from "../shared/records/failures.ts";
import { protectFromBuild, replaceLexicon, requireReplaceable } from "./files/replace-lexicon.ts";
import { loadModel } from "./load-model.ts";

export interface BuildLexiconOptions extends LexiconSettings {
  readonly threads?: number;
  /** It changes the time and the memory, never the lexicon. */
  readonly shardBytes?: number;
  readonly onProgress?: Progress;
}

export interface LexiconReport {
  readonly manifest: LexiconManifest;
  readonly failures: Failures;
}

/**
 * Builds a PMI lexicon from the corpus files, into `folder`, or with `classes` one for each class, into its subfolders.
 * Nothing appears there until all of it is ready.
 */
export async function buildLexicon(
  corpus: readonly string[],
  folder: string,
  options: BuildLexiconOptions = {},
): Promise<LexiconReport> {
  const classes = ownClassesOf(options);
  await protectFromBuild(folder, classes, corpus);
  await requireReplaceable(folder, classes && classFolders(classes));
  // Scratch goes inside a folder that exists, since its parent may be on another disk or closed to this user.
  const [inside, beside] = [join(folder, "build"), resolve(folder)];
  const place = (await statIfPresent(folder)) ? inside : beside;
  if (place === inside) await removeAbandoned(beside);
  const threads = new Threads(options.threads, await totalSize(corpus), { hasLongTasks: true });
  try {
    if (options.englishOnly) threads.use(await loadModel());
    return await withTemporaryPath(place, async (scratch) => {
      const staged = join(scratch, "lexicon");
      const report = await runSteps(corpus, scratch, staged, threads, options);
      replaceLexicon(folder, staged);
      return report;
    });
  } catch (error) {
    throw explainFileError(error, "write", folder);
  } finally {
    await threads.close();
  }
}

async function runSteps(
  corpus: readonly string[],
  scratch: string,
  folder: string,
  threads: Threads,
  options: BuildLexiconOptions,
): Promise<LexiconReport> {
  const { onProgress, minCount = DEFAULT_MIN_COUNT } = options;
  const choice = checkedChoice(options);
  const outputs: string[] = [];
  /** For each shard yet to be counted, its path if it is a copy. */
  const copies: (string | undefined)[] = [];
  async function* countTasks(): AsyncGenerator<CountTask> {
    let bytes = 0;
    for (const [index, key] of corpus.entries()) {
      const file = {
        key,
        name: nameOf(key),
        counts: `${scratch}/counts/${index}`,
        scratch: `${scratch}/shards/${index}`,
      };
      for await (const task of planCounts(files, file, options, options.shardBytes)) {
        onProgress?.(`Counting file ${index + 1} of ${corpus.length}, ${Math.round(bytes / 1e6)} MB so far`);
        bytes += task.shard.end - task.shard.start;
        outputs.push(task.output);
        copies.push(task.shard.key === key ? undefined : task.shard.key);
        yield task;
      }
    }
  }
  await mkdir(scratch, { recursive: true });
  for await (const _ of threads.map("count", countTasks())) {
    const copy = copies.shift();
    if (copy) await rm(copy);
  }
  const index = await gatherCounts(files, outputs, scratch, { ...choice, minCount });

  let reduced = 0;
  const parts = Array.from({ length: index.parts }, (_, part) => ({ scratch, part }));
  for await (const _ of threads.map("reduce", parts)) onProgress?.("Merging counts", ++reduced / index.parts);

  const sizes: number[] = [];
  const tables = tablesOf(index.tally).map((table) => ({ ...table, scratch, folder, parts: index.parts }));
  for await (const size of threads.map("publish", tables)) sizes.push(size);
  return { manifest: await publishManifest(files, folder, index, sizes), failures: index.failures };
}
