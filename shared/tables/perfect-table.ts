import { hashKernels } from "../kernels/instantiate.ts";

// The kernels own the hash function, since they do the look-ups that matter for speed.
const { bucketOf, rowOf } = hashKernels();

/** A table as a model file holds it. A row is a key and `width` values; row 0 is all zeros. */
export interface StoredTable {
  readonly width: number;
  readonly seeds: Uint16Array;
  readonly cells: Int32Array;
}

/**
 * A fixed table keyed by 32-bit hashes, on a perfect hash function (hash and displace).
 * A look-up needs no probing, and the table next to no empty rows.
 */
export class PerfectTable {
  readonly stored: StoredTable;
  readonly integers: Int32Array;
  /** The same cells, for tables whose values are fractions. */
  readonly floats: Float32Array;
  private readonly seeds: Uint16Array;
  private readonly stride: number;
  private readonly rowCount: number;

  constructor(stored: StoredTable) {
    const { cells, seeds, width } = stored;
    this.stored = stored;
    this.seeds = seeds;
    this.integers = cells;
    this.floats = new Float32Array(cells.buffer, cells.byteOffset, cells.length);
    this.stride = width + 1;
    this.rowCount = (cells.length / this.stride - 1) | 0;
  }

  /** A table of zeros, with a row for each distinct key. */
  static of(keys: ArrayLike<number>, width: number): PerfectTable {
    const unique = distinct([keys]);
    const rowCount = Math.ceil(unique.length * 1.06) + 8;
    const seeds = new Uint16Array(2 ** Math.ceil(Math.log2(unique.length / 4 + 1)));
    const cells = new Int32Array((rowCount + 1) * (width + 1));
    const taken = new Uint8Array(rowCount + 1);
    const { grouped, starts } = inBuckets(unique, seeds.length);
    let largest = 0;
    for (let bucket = 0; bucket < seeds.length; bucket++)
      largest = Math.max(largest, starts[bucket + 1] - starts[bucket]);
    // Large buckets are placed first, while most rows are still free.
    for (let size = largest; size > 0; size--) {
      for (let bucket = 0; bucket < seeds.length; bucket++) {
        const start = starts[bucket];
        if (starts[bucket + 1] - start !== size) continue;
        const seed = claimRows(grouped, start, size, taken);
        seeds[bucket] = seed;
        for (let at = start; at < start + size; at++)
          cells[rowOf(grouped[at], seed, rowCount) * (width + 1)] = grouped[at];
      }
    }
    return new PerfectTable({ width, seeds, cells });
  }

  /** Where the key's values start in `integers` and `floats`. An absent key gets ABSENT, a row of zeros. */
  find(key: number): number {
    const at = rowOf(key, this.seeds[bucketOf(key, this.seeds.length - 1)], this.rowCount) * this.stride;
    return this.integers[at] === key ? at + 1 : ABSENT;
  }

  keys(): Int32Array {
    const { integers, stride } = this;
    const keys = new Int32Array(this.rowCount);
    let count = 0;
    // A free row's key is 0.
    for (let at = stride; at < integers.length; at += stride)
      if (integers[at] !== 0 || this.find(0) === at + 1) keys[count++] = integers[at];
    return keys.slice(0, count);
  }
}

export const ABSENT = 1;

/** Every key of the lists once, in rising order. */
export function distinct(lists: readonly ArrayLike<number>[]): Int32Array {
  const all = new Int32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let length = 0;
  for (const list of lists) {
    all.set(list, length);
    length += list.length;
  }
  all.sort();
  let count = 0;
  for (let at = 0; at < length; at++) if (count === 0 || all[at] !== all[count - 1]) all[count++] = all[at];
  return all.subarray(0, count);
}

/** Bucket b has the keys from `grouped[starts[b]]` up to `grouped[starts[b + 1]]`. */
function inBuckets(keys: Int32Array, bucketCount: number): { grouped: Int32Array; starts: Int32Array } {
  const buckets = keys.map((key) => bucketOf(key, bucketCount - 1));
  const starts = new Int32Array(bucketCount + 1);
  for (let at = 0; at < keys.length; at++) starts[buckets[at]]++;
  for (let bucket = 0; bucket < bucketCount; bucket++) starts[bucket + 1] += starts[bucket];
  const grouped = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) grouped[--starts[buckets[at]]] = keys[at];
  return { grouped, starts };
}

/** Finds a seed that sends every key of a bucket to a free row, and takes those rows. */
function claimRows(keys: Int32Array, start: number, size: number, taken: Uint8Array): number {
  const rowCount = taken.length - 1;
  for (let seed = 0; seed <= 0xffff; seed++) {
    let placed = 0;
    for (; placed < size; placed++) {
      const row = rowOf(keys[start + placed], seed, rowCount);
      if (taken[row]) break;
      taken[row] = 1;
    }
    if (placed === size) return seed;
    while (placed-- > 0) taken[rowOf(keys[start + placed], seed, rowCount)] = 0;
  }
  throw new Error(`No seed places a bucket of ${size} keys.`);
}
