import { NO_COLUMN } from "../../shared/records/layout.ts";
import { requireLabels } from "../../shared/records/read/label-reader.ts";
import { openStored } from "../open-stored.ts";
import { SHARD_BYTES, splitIntoShards } from "../shards.ts";
import type { Store } from "../store.ts";
import type { CountTask } from "./count.ts";
import { checkedChoice, type LexiconSettings, labelSourceOf, ownClassesOf, seedsOf } from "./settings.ts";

export interface CorpusFile {
  readonly key: string;
  /** As messages name it. */
  readonly name: string;
  /** Where its counts go. */
  readonly counts: string;
  /** Where copies of it may go while it is counted. */
  readonly scratch: string;
}

/** The plan step: one counting task for each shard of a file. */
export async function* planCounts(
  store: Store,
  file: CorpusFile,
  settings: LexiconSettings,
  shardBytes = SHARD_BYTES,
): AsyncGenerator<CountTask> {
  // Pairs multiply a shard's terms, and so its memory.
  const size = settings.pairs ? Math.ceil(shardBytes / 2) : shardBytes;
  const choice = checkedChoice(settings);
  const records = await openStored(store, file.key, settings, file.name);
  const { layout } = records;
  try {
    const labels = labelSourceOf(settings, layout.label !== NO_COLUMN);
    const seeds = await seedsOf(settings, labels);
    const classes = ownClassesOf(settings);
    const { labelMap, englishOnly, pairs } = settings;
    let index = 0;
    for await (const shard of splitIntoShards(store, file.key, records, file.scratch, size)) {
      if (labels === "column") requireLabels(layout);
      const headerLines = index === 0 ? records.start.lines : undefined;
      yield {
        ...choice,
        shard,
        layout,
        headerLines,
        classes,
        labels,
        seeds,
        labelMap,
        englishOnly,
        pairs,
        output: `${file.counts}/${index++}`,
      };
    }
  } finally {
    await records.close();
  }
}
