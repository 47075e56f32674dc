/** Counts whole ranks from 1 to `highest`, in a Fenwick tree: adding and asking each take logarithmic time. */
export class RankCounts {
  private readonly sums: Int32Array;

  constructor(highest: number) {
    this.sums = new Int32Array(highest + 1);
  }

  add(rank: number): void {
    for (let at = rank; at < this.sums.length; at += at & -at) this.sums[at]++;
  }

  /** How many of those that were added are less than `rank`. */
  countUnder(rank: number): number {
    let count = 0;
    for (let at = rank - 1; at > 0; at -= at & -at) count += this.sums[at];
    return count;
  }
}
