import { againstRest } from "../../shared/lexicon/against-rest.ts";
import { encodeBlock, joinBlocks, mergeBlock, splitBlocks } from "../../shared/lexicon/count-blocks.ts";
import { Counts, tablesFor } from "../../shared/lexicon/counts.ts";
import { PARTITIONS } from "../../shared/lexicon/occurrences.ts";
import { LEXICON_TABLES, type LexiconTable, scoreCounts } from "../../shared/lexicon/pmi.ts";
import { Interner } from "../../shared/tables/interner.ts";
import { getJson, type Store } from "../store.ts";
import { bytesIn, openBlocks, putBlocks, type StoredBlocks } from "./blocks.ts";
import { type CorpusIndex, indexKey } from "./gather.ts";
import { smoothingOf } from "./manifest.ts";
import { folderOf, type Target, type TargetTable, targetsOf } from "./targets.ts";

export interface ReduceTask {
  readonly scratch: string;
  readonly part: number;
}

export const partKey = (scratch: string, target: TargetTable, part: number): string =>
  `${folderOf(`${scratch}/parts`, target)}/${target.table}/${part}`;

type Lines = Record<LexiconTable, string[]>;

/**
 * The reduce step: for each of its partitions in turn, merges the counts from every shard, and only then applies the
 * threshold. If the index asks for a running total, returns where it stored these partitions of it.
 */
export async function reducePart(store: Store, { scratch, part }: ReduceTask): Promise<StoredBlocks | undefined> {
  const { counts: others, total, parts, tally, minCount } = await getJson<CorpusIndex>(store, indexKey(scratch));
  const [first, end] = [part, part + 1].map((at) => Math.floor((at * PARTITIONS) / parts));
  const sources = [total?.added ?? [], total?.subtracted ?? [], others];
  const [addedOf, subtractedOf, othersOf] = await Promise.all(
    sources.map((objects) => openBlocks(store, objects, { first, end })),
  );
  const targets = targetsOf(tally);
  const length = tablesFor(targets.length);
  const sums: Uint8Array[] = [];
  const scored: Lines[][] = [];
  for (let partition = first; partition < end; partition++) {
    // Most of a shard's terms are in no other shard, so the blocks' size tells roughly how many there are.
    const bytes = bytesIn(sources.flat(), { first: partition, end: partition + 1 });
    const words = new Interner();
    const empty = (size?: number): Counts[] => Array.from({ length }, () => new Counts(words, size));
    let tables = await merge(empty(Math.min(bytes / 50, 2 ** 20) / length), addedOf(partition));
    if (total?.subtracted.length) {
      const gone = await merge(empty(), subtractedOf(partition));
      tables = tables.map((counts, at) => counts.without(gone[at]));
    }
    if (total) sums.push(joinBlocks(tables.map(encodeBlock)));
    scored.push(score(await merge(tables, othersOf(partition)), targets, minCount));
  }
  for (const [at, { subfolder }] of targets.entries()) {
    await Promise.all(
      LEXICON_TABLES.map((table) => {
        const lines = scored.length > 1 ? scored.flatMap((each) => each[at][table]).sort() : scored[0][at][table];
        return store.put(partKey(scratch, { subfolder, table }, part), Buffer.from([...lines, ""].join("\n")));
      }),
    );
  }
  return total && putBlocks(store, `${total.folder}/${first}-${end}.counts`, sums, first);
}

async function merge(tables: Counts[], stored: AsyncIterable<Uint8Array>): Promise<Counts[]> {
  for await (const joined of stored) {
    for (const [at, block] of splitBlocks(joined).entries()) mergeBlock(tables[at], block);
  }
  return tables;
}

function score(tables: readonly Counts[], targets: readonly Target[], minCount: number): Lines[] {
  // Sentiment's one table already has positive against the rest.
  const countsOf = targets.length === 1 ? () => tables[0] : againstRest(tables, minCount);
  return targets.map((target, at) => scoreCounts(countsOf(at), target.tally, minCount, smoothingOf(target)));
}
