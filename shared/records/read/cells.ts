import { withCapacity } from "../../tables/grow.ts";

const NO_BYTES = Buffer.alloc(0);

/** The cells of one record, as spans of UTF-8. They are reused, so that reading allocates no strings. */
export class Cells {
  count = 0;
  starts = new Int32Array(16);
  ends = new Int32Array(16);
  private scratch = NO_BYTES;
  bytes: Buffer = this.scratch;

  /** Starts a record whose cells lie in `bytes`. */
  clear(bytes: Buffer): void {
    this.bytes = bytes;
    this.count = 0;
  }

  push(start: number, end: number): void {
    if (this.count === this.starts.length) {
      this.starts = withCapacity(this.starts, this.count + 1);
      this.ends = withCapacity(this.ends, this.count + 1);
    }
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
  }

  setStrings(values: readonly string[]): void {
    const mostBytes = 3 * values.reduce((sum, value) => sum + value.length, 0);
    if (mostBytes > this.scratch.length) this.scratch = Buffer.alloc(2 * mostBytes);
    this.clear(this.scratch);
    let at = 0;
    for (const value of values) {
      const start = at;
      if (value !== "") at += this.scratch.write(value, at);
      this.push(start, at);
    }
  }

  /** Makes one cell of the one at `index` and the `more` after it. */
  merge(index: number, more: number): void {
    this.starts.copyWithin(index + 1, index + 1 + more, this.count);
    this.ends.copyWithin(index, index + more, this.count);
    this.count -= more;
  }

  isEmpty(index: number): boolean {
    return index < 0 || index >= this.count || this.starts[index] === this.ends[index];
  }

  string(index: number): string {
    return this.isEmpty(index) ? "" : this.bytes.toString("utf8", this.starts[index], this.ends[index]);
  }

  strings(): string[] {
    return Array.from({ length: this.count }, (_, index) => this.string(index));
  }
}
