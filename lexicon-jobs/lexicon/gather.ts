import { InputError, option, quote } from "../../shared/errors.ts";
import type { LanguageChoice } from "../../shared/languages/language-choice.ts";
import { PARTITIONS } from "../../shared/lexicon/occurrences.ts";
import type { LabelSource } from "../../shared/lexicon/seeds.ts";
import { describeTally, sumTallies, type Tally } from "../../shared/lexicon/tally.ts";
import { addFailures, describeFailures, type Failures, NO_FAILURES } from "../../shared/records/failures.ts";
import { mapInOrder } from "../in-order.ts";
import { getJson, putJson, type Store } from "../store.ts";
import { bytesIn, type StoredBlocks } from "./blocks.ts";
import type { CountSummary, ShardProblem } from "./count.ts";

/** What counting some shards gave. */
export interface Summary {
  readonly labels: readonly LabelSource[];
  readonly tally: Tally;
  readonly failures: Failures;
  readonly counts: readonly StoredBlocks[];
}

/** What the reducers and the publisher need to know of all the shards. */
export interface CorpusIndex extends Summary, LanguageChoice {
  readonly minCount: number;
  /** How many reducers share the partitions. Each writes one part of every table. */
  readonly parts: number;
  /** More counts, to add to `counts`. The reducers also store `added` less `subtracted` in `folder`, for later builds. */
  readonly total?: {
    readonly folder: string;
    readonly added: readonly StoredBlocks[];
    readonly subtracted: readonly StoredBlocks[];
  };
}

export const indexKey = (scratch: string): string => `${scratch}/index.json`;

/** Throws if a shard met an unknown label. `outputs` are the shards' tasks', file by file and in order. */
export async function readSummary(store: Store, outputs: readonly string[]): Promise<Summary> {
  const summaries: Summary[] = [];
  let linesBefore = 0;
  for await (const shard of mapInOrder(outputs, 32, (output) => getJson<CountSummary>(store, `${output}.json`))) {
    const { name, labels, tally, notices, offsets, firstUnreadable } = shard;
    linesBefore = shard.headerLines ?? linesBefore;
    const locate = ({ line, message }: ShardProblem): string => `${name}, line ${linesBefore + line}: ${message}`;
    if (shard.unknownLabel) throw new InputError(locate(shard.unknownLabel));
    const failures = { count: tally.unreadable, first: firstUnreadable && locate(firstUnreadable), notices };
    const counts = [{ key: `${outputs[summaries.length]}.counts`, offsets }];
    summaries.push({ labels: [labels], tally, failures, counts });
    linesBefore += shard.lines;
  }
  return addSummaries(summaries);
}

export function addSummaries(summaries: readonly Summary[]): Summary {
  return {
    labels: [...new Set(summaries.flatMap(({ labels }) => labels))].sort(),
    tally: sumTallies(summaries.map(({ tally }) => tally)),
    failures: summaries.map(({ failures }) => failures).reduce(addFailures, NO_FAILURES),
    counts: summaries.flatMap(({ counts }) => counts),
  };
}

/** A reducer reads from every shard and writes a part of every table, which for fewer bytes costs more than the merging. */
const LEAST_REDUCER_BYTES = 2 ** 18;

/** Between map and reduce: adds up the shards' summaries, and plans the reducers. */
export async function gatherCounts(
  store: Store,
  outputs: readonly string[],
  scratch: string,
  settings: Pick<CorpusIndex, "minCount"> & LanguageChoice,
): Promise<CorpusIndex> {
  const summary = await readSummary(store, outputs);
  const parts = Math.min(PARTITIONS, Math.ceil(bytesIn(summary.counts) / LEAST_REDUCER_BYTES));
  return putIndex(store, scratch, { ...summary, ...settings, parts });
}

/** Throws if the corpus can make no lexicon. */
export async function putIndex(store: Store, scratch: string, index: CorpusIndex): Promise<CorpusIndex> {
  requireEveryClass(index);
  await putJson(store, indexKey(scratch), index);
  return index;
}

function requireEveryClass({ tally, labels, failures }: Summary): void {
  const { classes = [], ...figures } = tally;
  const absent = classes.find(({ tokens }) => tokens === 0);
  if (tally.classes ? !absent : tally.positiveTokens > 0 && tally.negativeTokens > 0) return;
  if ([...Object.values(figures), ...classes.map(({ posts }) => posts)].every((count) => count === 0)) {
    throw new InputError("The corpus is empty. Give a file with one post on each line or row.");
  }
  const gave = `from ${labels.join(" and ")} gave ${describeTally(tally)}`;
  const problem = absent
    ? `The class ${quote(absent.name)} has no ${absent.posts > 0 ? "words but its seeds" : "posts"}: labels ${gave}. ` +
      `Add some, take the class out, or name a column of labels with ${option("labelColumn")}.`
    : `A lexicon needs both positive and negative posts, but labels ${gave}. ` +
      `Add posts of the missing class, or choose another source with ${option("labels")}.`;
  throw new InputError(problem + (failures.count > 0 ? ` ${describeFailures(failures)}` : ""));
}
