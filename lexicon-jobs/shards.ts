import { LIMITS } from "../shared/limits.ts";
import { isTable, type Layout } from "../shared/records/layout.ts";
import type { RecordStream } from "../shared/records/open-records.ts";
import { type Chunk, cutIntoChunks, type Position } from "../shared/records/read/chunks.ts";
import { mapInOrder } from "./in-order.ts";
import { type ByteRange, getBytes, type Store } from "./store.ts";

/** Whole records of a file: a range of the file itself, or of a copy that was unzipped or decoded from it. */
export interface Shard extends ByteRange {
  readonly key: string;
  /** What lies before it in the file. Only streaming finds that out. */
  readonly before?: Position;
}

export const SHARD_BYTES = 8 * 2 ** 20;

/**
 * Splits an opened file into shards, in order. Lines are split by byte range, which reads next to nothing.
 * Anything else is streamed into objects under `scratch`.
 */
export async function* splitIntoShards(
  store: Store,
  key: string,
  records: RecordStream,
  scratch: string,
  shardBytes = SHARD_BYTES,
): AsyncGenerator<Shard> {
  const size = records.splittableFrom === undefined ? undefined : await store.size(key);
  if (records.splittableFrom === undefined || size === undefined) {
    let count = 0;
    for await (const { bytes, before } of records.chunks(shardBytes)) {
      const copy = `${scratch}/${count++}`;
      await store.put(copy, bytes);
      yield { key: copy, start: 0, end: bytes.length, before };
    }
    return;
  }
  await records.close();
  let start = records.splittableFrom;
  const marks = Array.from({ length: Math.ceil((size - start) / shardBytes) }, (_, n) => start + (n + 1) * shardBytes);
  for await (const end of mapInOrder(marks, 16, (mark) => endOfRow(store, key, records.layout, mark - 1, size))) {
    if (end > start) yield { key, start, end };
    start = Math.max(start, end);
  }
}

/**
 * Just past a line break at or after `from`, or 0 if there is none near. In TSV a line break may be inside a quoted
 * cell, so it takes one between two lines that are each a whole row.
 */
async function endOfRow(store: Store, key: string, layout: Layout, from: number, size: number): Promise<number> {
  const isWhole = (line: string): boolean => line.split(layout.delimiter).length >= layout.columns.length;
  for (let length = 16_384; from < size - 1 && length <= 2 * LIMITS.recordBytes; length *= 4) {
    const end = Math.min(size, from + length);
    const lines = (await getBytes(store, key, { start: from, end })).toString("latin1").split("\n").slice(0, -1);
    const last = isTable(layout)
      ? lines.findIndex((line, at) => at > 0 && isWhole(line) && isWhole(lines[at + 1] ?? ""))
      : 0;
    if (last >= 0 && lines.length > 0) return from + lines.slice(0, last + 1).join("\n").length + 1;
    if (end === size) return size;
  }
  return from < size - 1 ? 0 : size;
}

export function readShard(store: Store, shard: Shard, layout: Layout, before?: Position): AsyncIterable<Chunk> {
  return cutIntoChunks(store.read(shard.key, shard), layout, before);
}
