// Each shard's sample of texts is as large as the whole file's, which takes only the lowest keys of each. So a sample is stored
// in blocks, in the order of its keys, and only the first few blocks are read back.
import { KEY_RANGE } from "../../shared/records/read/text-key.ts";
import { SAMPLED_TEXTS, type SampledPost, type StoredSample, TextSample } from "../../shared/report/text-sample.ts";
import { mapInOrder } from "../in-order.ts";
import { getBytes, type Store } from "../store.ts";

export interface SampleIndex {
  readonly key: string;
  readonly ceiling: number;
  /** Each block is a line of JSON. */
  readonly blocks: readonly (readonly [lowestKey: number, end: number])[];
}

const BLOCK_POSTS = 100;

export async function putSample(store: Store, key: string, { posts, ceiling }: StoredSample): Promise<SampleIndex> {
  const lines: Buffer[] = [];
  const blocks: [number, number][] = [];
  for (let first = 0, end = 0; first < posts.length; first += BLOCK_POSTS) {
    const line = Buffer.from(`${JSON.stringify(posts.slice(first, first + BLOCK_POSTS))}\n`);
    lines.push(line);
    end += line.length;
    blocks.push([posts[first].key, end]);
  }
  await store.put(key, Buffer.concat(lines));
  return { key, ceiling, blocks };
}

/** The same sample as from merging them whole, in order. */
export async function mergeSamples(
  store: Store,
  indexes: readonly SampleIndex[],
  most = SAMPLED_TEXTS,
): Promise<StoredSample> {
  const lowestKeys = Float64Array.from(indexes.flatMap(({ blocks }) => blocks.map(([key]) => key))).sort();
  // Shards may share texts, so that more blocks are needed. Each shard's last block also reaches past the bound.
  for (let blocks = Math.ceil((2 * most) / BLOCK_POSTS) + indexes.length; ; blocks *= 4) {
    const bound = lowestKeys[blocks] ?? KEY_RANGE;
    const sample = new TextSample(most, bound);
    for await (const part of mapInOrder(indexes, 16, (index) => readBelow(store, index, bound))) sample.merge(part);
    const { stored } = sample;
    if (stored.ceiling < bound || bound === KEY_RANGE) return stored;
  }
}

async function readBelow(store: Store, { key, ceiling, blocks }: SampleIndex, bound: number): Promise<StoredSample> {
  const [, end] = blocks.findLast(([lowestKey]) => lowestKey < bound) ?? [];
  if (end === undefined) return { posts: [], ceiling };
  const lines = String(await getBytes(store, key, { start: 0, end: end - 1 })).split("\n");
  return { posts: lines.flatMap((line): SampledPost[] => JSON.parse(line)), ceiling };
}
