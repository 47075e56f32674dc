import { InputError, option } from "../../shared/errors.ts";
import { LEXICON_TABLES, type LexiconTable } from "../../shared/lexicon/pmi.ts";
import { describeTally } from "../../shared/lexicon/tally.ts";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import { linesOf } from "../../shared/records/byte-streams.ts";
import { putJson, type Store } from "../store.ts";
import type { CorpusIndex } from "./gather.ts";
import { LEXICON_FORMAT, LEXICON_VERSION, type LexiconManifest, MANIFEST, tableFile } from "./manifest.ts";
import { partKey } from "./reduce.ts";

export interface PublishTask {
  readonly scratch: string;
  readonly table: LexiconTable;
  readonly folder: string;
  /** One from each reducer. */
  readonly parts: number;
}

/** Merges a table's sorted parts into one sorted file, as a stream. Returns its number of entries. */
export async function publishTable(
  store: Store,
  { scratch, table, folder, parts: length }: PublishTask,
): Promise<number> {
  const parts = Array.from({ length }, (_, part) => linesOf(store.read(partKey(scratch, table, part))));
  let entries = 0;
  async function* merged(): ByteStream {
    for await (const lines of mergeSorted(parts)) {
      entries += lines.length;
      yield Buffer.from(`${lines.join("\n")}\n`);
    }
  }
  await store.put(`${folder}/${tableFile(table)}`, merged());
  return entries;
}

/** Written last: a folder with a manifest is complete, and has terms. `sizes` are in the order of LEXICON_TABLES. */
export async function publishManifest(
  store: Store,
  folder: string,
  { labels, minCount, tally }: CorpusIndex,
  sizes: readonly number[],
): Promise<LexiconManifest> {
  const entries = Object.fromEntries(
    LEXICON_TABLES.map((table, at) => [table, sizes[at]]),
  ) as LexiconManifest["entries"];
  if (entries["context-unigrams"] === 0) {
    throw new InputError(
      `No term is in ${minCount} posts of one class, so no lexicon was written. Labels from ${labels.join(" and ")} ` +
        `gave ${describeTally(tally)}. Add posts, or lower ${option("minCount")}.`,
    );
  }
  const manifest = { format: LEXICON_FORMAT, version: LEXICON_VERSION, labels, minCount, tally, entries } as const;
  await putJson(store, `${folder}/${MANIFEST}`, manifest);
  return manifest;
}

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
