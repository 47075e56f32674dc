import { InputError, option } from "../../shared/errors.ts";
import { choiceIn } from "../../shared/languages/language-choice.ts";
import { LEXICON_TABLES } from "../../shared/lexicon/pmi.ts";
import { describeTally } from "../../shared/lexicon/tally.ts";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import { linesOf } from "../../shared/records/byte-streams.ts";
import { putJson, type Store } from "../store.ts";
import type { CorpusIndex } from "./gather.ts";
import {
  CLASSES_FORMAT,
  LEXICON_FORMAT,
  LEXICON_VERSION,
  type LexiconManifest,
  MANIFEST,
  tableFile,
} from "./manifest.ts";
import { partKey } from "./reduce.ts";
import { folderOf, type TargetTable, targetsOf } from "./targets.ts";

export interface PublishTask extends TargetTable {
  readonly scratch: string;
  readonly folder: string;
  /** One from each reducer. */
  readonly parts: number;
}

/** Merges a table's sorted parts into one sorted file, as a stream. Returns its number of entries. */
export async function publishTable(store: Store, task: PublishTask): Promise<number> {
  const { scratch, table, folder, parts: length } = task;
  const parts = Array.from({ length }, (_, part) => linesOf(store.read(partKey(scratch, task, part))));
  let entries = 0;
  async function* merged(): ByteStream {
    for await (const lines of mergeSorted(parts)) {
      entries += lines.length;
      yield Buffer.from(`${lines.join("\n")}\n`);
    }
  }
  await store.put(`${folderOf(folder, task)}/${tableFile(table)}`, merged());
  return entries;
}

/** Written last: a folder with a manifest is complete, and has terms. `sizes` are in the order of `tablesOf`. */
export async function publishManifest(
  store: Store,
  folder: string,
  index: CorpusIndex,
  sizes: readonly number[],
): Promise<LexiconManifest> {
  const { labels, minCount, tally } = index;
  const common = { format: LEXICON_FORMAT, version: LEXICON_VERSION, ...choiceIn(index), labels, minCount } as const;
  const targets = targetsOf(tally);
  const manifests = targets.map((target, at): LexiconManifest => {
    const entries = entriesOf((table) => sizes[at * LEXICON_TABLES.length + table]);
    return { ...common, tally: target.tally, entries, ...(target.class !== undefined && { class: target.class }) };
  });
  if (manifests.some(({ entries }) => entries["context-unigrams"] === 0)) {
    throw new InputError(
      `No term is in ${minCount} posts of one class, so no lexicon was written. Labels from ${labels.join(" and ")} ` +
        `gave ${describeTally(tally)}. Add posts, or lower ${option("minCount")}.`,
    );
  }
  for (const [at, target] of targets.entries())
    await putJson(store, `${folderOf(folder, target)}/${MANIFEST}`, manifests[at]);
  if (!tally.classes) return manifests[0];

  const entries = entriesOf((table) => manifests.reduce((sum, each) => sum + each.entries[LEXICON_TABLES[table]], 0));
  const classes = targets.map(({ class: name = "", subfolder = "" }) => ({ name, folder: subfolder }));
  const manifest = { ...common, format: CLASSES_FORMAT, tally, entries, classes } as const;
  await putJson(store, `${folder}/${MANIFEST}`, manifest);
  return manifest;
}

const entriesOf = (sizeOf: (table: number) => number): LexiconManifest["entries"] =>
  Object.fromEntries(LEXICON_TABLES.map((table, at) => [table, sizeOf(at)])) as LexiconManifest["entries"];

/** A batch at a time: every line up to the smallest of the batches' last lines is safe to pass on. */
async function* mergeSorted(sources: AsyncGenerator<string[]>[]): AsyncGenerator<string[]> {
  let open = sources.map((source) => ({ source, lines: [] as string[] }));
  try {
    for (;;) {
      const drained = open.filter(({ lines }) => lines.length === 0);
      await Promise.all(drained.map(async (part) => (part.lines = (await part.source.next()).value ?? [])));
      open = open.filter(({ lines }) => lines.length > 0);
      if (open.length === 0) return;
      const [bound] = open.map(({ lines }) => lines[lines.length - 1]).sort();
      yield open.flatMap(({ lines }) => lines.splice(0, lines.findLastIndex((line) => line <= bound) + 1)).sort();
    }
  } finally {
    // A source that is left half read would keep its connection.
    await Promise.allSettled(sources.map((source) => source.return(undefined)));
  }
}
