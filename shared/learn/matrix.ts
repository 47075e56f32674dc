import { InputError } from "../errors.ts";
import { FIRST_FREE_BYTE, learnKernels, PAGE_BYTES } from "../kernels/instantiate.ts";
import { MOST_CLASSES } from "../labels.ts";
import { withCapacity } from "../tables/grow.ts";

/** How many numbers a row or a column has for that many classes: the kernels work on four at once. */
export const strideOf = (classCount: number): number => 4 * Math.ceil(classCount / 4);

const ENTRY_BYTES = 8;
const LANES_AT = FIRST_FREE_BYTE;
const ENTRIES_AT = FIRST_FREE_BYTE + 4 * strideOf(MOST_CLASSES);
/** WebAssembly addresses 4 GiB, and growing takes a tenth more than is needed. */
const MOST_BYTES = 3.5 * 2 ** 30;

/** Weights being worked on: column c's weight for class k is `weights[c * lanes.length + k]`. */
export interface Workspace {
  readonly weights: Float32Array;
  /** What `multiply` writes and `add` reads: a number for each class, and zeros to fill the stride. */
  readonly lanes: Float32Array;
  /** Sets each lane to the product of the row and that lane's weights. */
  multiply(row: number): void;
  /** Adds the row, times each lane, to that lane's weights. */
  add(row: number): void;
}

/** Sparse rows, held where the SIMD kernels can read them. */
export class Matrix {
  rowCount = 0;
  columnCount = 0;
  squaredNorms = new Float64Array(64);
  private offsets = new Int32Array(65);
  private copy?: Matrix;
  private readonly memory = new WebAssembly.Memory({ initial: 2 });
  private readonly kernels = learnKernels(this.memory);

  /** Appends a row from the first `count` entries. No column may appear twice. */
  addRow(columns: ArrayLike<number>, values: ArrayLike<number>, count = columns.length): void {
    const row = this.rowCount++;
    this.offsets = withCapacity(this.offsets, row + 2);
    this.squaredNorms = withCapacity(this.squaredNorms, row + 1);
    this.offsets[row + 1] = this.offsets[row] + count;
    this.reserve(this.startOf(row + 1));
    const { integers, floats } = this.entriesOf(row);
    for (let index = 0; index < count; index++) {
      integers[2 * index] = columns[index];
      floats[2 * index + 1] = values[index];
      this.squaredNorms[row] += floats[2 * index + 1] ** 2;
      if (columns[index] >= this.columnCount) this.columnCount = columns[index] + 1;
    }
  }

  /** This matrix with each column times its scale, and without the entries that this makes 0. The next call overwrites it. */
  scaled(scales: Float32Array): Matrix {
    // Reused, because making a matrix takes a garbage collection.
    this.copy ??= new Matrix();
    this.copy.copyScaled(this, scales);
    return this.copy;
  }

  private copyScaled(source: Matrix, scales: Float32Array): void {
    const { rowCount, offsets: from } = source;
    this.rowCount = rowCount;
    this.columnCount = source.columnCount;
    this.offsets = withCapacity(this.offsets, rowCount + 1);
    this.squaredNorms = withCapacity(this.squaredNorms, rowCount);
    this.reserve(source.startOf(rowCount));
    const [given, own] = [source, this].map(({ memory }) => ({
      columns: new Int32Array(memory.buffer, ENTRIES_AT),
      values: new Float32Array(memory.buffer, ENTRIES_AT + 4),
    }));
    for (let row = 0, written = 0; row < rowCount; row++) {
      let squaredNorm = 0;
      for (let at = 2 * from[row]; at < 2 * from[row + 1]; at += 2) {
        const value = given.values[at] * scales[given.columns[at]];
        if (value === 0) continue;
        own.columns[written] = given.columns[at];
        own.values[written] = value;
        squaredNorm += value * value;
        written += 2;
      }
      this.offsets[row + 1] = written / 2;
      this.squaredNorms[row] = squaredNorm;
    }
  }

  /** For each column, the sum of its squared values, each times its row's weight. */
  columnSquares(rowWeights: Float64Array): Float64Array {
    const sums = new Float64Array(this.columnCount);
    for (let row = 0; row < this.rowCount; row++) {
      const { integers, floats } = this.entriesOf(row);
      for (let at = 0; at < integers.length; at += 2) sums[integers[at]] += rowWeights[row] * floats[at + 1] ** 2;
    }
    return sums;
  }

  row(row: number): { columns: Int32Array; values: Float32Array } {
    const { integers, floats } = this.entriesOf(row);
    return { columns: integers.filter((_, at) => at % 2 === 0), values: floats.filter((_, at) => at % 2 === 1) };
  }

  /** A workspace that starts from the given weights, or from zero. It lasts until the next one or the next row. */
  workspace(classCount: number, initial?: Float32Array): Workspace {
    const stride = strideOf(classCount);
    const weightsAt = Math.ceil(this.startOf(this.rowCount) / 64) * 64;
    this.reserve(weightsAt + this.columnCount * stride * 4);
    const weights = new Float32Array(this.memory.buffer, weightsAt, this.columnCount * stride).fill(0);
    if (initial) weights.set(initial);
    const { multiplyRow, addRow } = this.kernels;
    return {
      weights,
      lanes: new Float32Array(this.memory.buffer, LANES_AT, stride).fill(0),
      multiply: (row) => multiplyRow(this.startOf(row), this.startOf(row + 1), weightsAt, 4 * stride, LANES_AT),
      add: (row) => addRow(this.startOf(row), this.startOf(row + 1), weightsAt, 4 * stride, LANES_AT),
    };
  }

  private startOf(row: number): number {
    return ENTRIES_AT + this.offsets[row] * ENTRY_BYTES;
  }

  private entriesOf(row: number): { integers: Int32Array; floats: Float32Array } {
    const { buffer } = this.memory;
    const length = 2 * (this.offsets[row + 1] - this.offsets[row]);
    return {
      integers: new Int32Array(buffer, this.startOf(row), length),
      floats: new Float32Array(buffer, this.startOf(row), length),
    };
  }

  private reserve(bytes: number): void {
    if (bytes > MOST_BYTES)
      throw new InputError(
        `The features of ${this.rowCount} rows, with their weights, do not fit in memory. Train on a sample.`,
      );
    const missing = bytes - this.memory.buffer.byteLength;
    // Growing is slow and untouched pages cost nothing, so grow by a tenth more than is needed.
    if (missing > 0) this.memory.grow(Math.ceil((missing + bytes / 10) / PAGE_BYTES));
  }
}
