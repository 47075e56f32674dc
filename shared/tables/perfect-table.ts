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
    for (const bucket of bucketsByFallingSize(unique, seeds.length)) {
      const seed = claimRows(bucket, taken);
      seeds[bucketOf(bucket[0], seeds.length - 1)] = seed;
      for (const key of bucket) cells[rowOf(key, seed, rowCount) * (width + 1)] = key;
    }
    return new PerfectTable({ width, seeds, cells });
  }

  /** Where the key's values start in `integers` and `floats`. An absent key gets ABSENT, a row of zeros. */
  find(key: number): number {
    const at = rowOf(key, this.seeds[bucketOf(key, this.seeds.length - 1)], this.rowCount) * this.stride;
    return this.integers[at] === key ? at + 1 : ABSENT;
  }

  keys(): Int32Array {
    return this.integers.filter((key, at) => at % this.stride === 0 && at > 0 && this.find(key) === at + 1);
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
  return all.sort().filter((key, index) => index === 0 || key !== all[index - 1]);
}

/** Large buckets are placed first, while most rows are still free. */
function bucketsByFallingSize(keys: Int32Array, bucketCount: number): number[][] {
  const buckets = Array.from({ length: bucketCount }, (): number[] => []);
  for (const key of keys) buckets[bucketOf(key, bucketCount - 1)].push(key);
  return buckets.filter((bucket) => bucket.length > 0).sort((a, b) => b.length - a.length);
}

/** Finds a seed that sends every key of the bucket to a free row, and takes those rows. */
function claimRows(bucket: readonly number[], taken: Uint8Array): number {
  const rowCount = taken.length - 1;
  for (let seed = 0; seed <= 0xffff; seed++) {
    let placed = 0;
    for (; placed < bucket.length; placed++) {
      const row = rowOf(bucket[placed], seed, rowCount);
      if (taken[row]) break;
      taken[row] = 1;
    }
    if (placed === bucket.length) return seed;
    while (placed-- > 0) taken[rowOf(bucket[placed], seed, rowCount)] = 0;
  }
  throw new Error(`No seed places a bucket of ${bucket.length} keys.`);
}
