import type { Sink } from "../../features/feature-group.ts";
import { SUMS } from "../../kernels/text/layout.ts";
import type { StoredTable } from "../../tables/perfect-table.ts";
import type { Tokens } from "../../text/tokens.ts";

const CAPACITY = 1024;

/** The scoring sink. Features wait in the kernels' memory, to be looked up together. */
export class MarginSink implements Sink {
  /** Which sum the features go to, below MOST_SUMS. */
  sum = 0;
  /** Of a row of weights, and so of a sum. */
  readonly rowBytes: number;
  private readonly tokens: Tokens;
  private readonly weightsAt: number;
  /** The features, then their amounts, then their sums. */
  private readonly queueAt: number;
  private readonly margins: Float64Array;
  private count = 0;
  private weight = 1;

  constructor(tokens: Tokens, weights: StoredTable) {
    this.tokens = tokens;
    this.rowBytes = 4 * (weights.width + 1);
    this.margins = new Float64Array(weights.width);
    this.weightsAt = tokens.memory.placeTable(weights);
    this.queueAt = tokens.memory.place(new Int32Array(3 * CAPACITY));
  }

  focus(_first: number, _last: number, weight: number): void {
    this.weight = weight;
  }

  add(feature: number, value: number): void {
    const { integers, floats } = this.tokens.memory;
    const at = (this.queueAt >> 2) + this.count;
    integers[at] = feature;
    floats[at + CAPACITY] = value * this.weight;
    integers[at + 2 * CAPACITY] = this.sum;
    if (++this.count === CAPACITY) this.flush();
  }

  /** Each class's margin in a sum, which then starts afresh. The next call overwrites them. */
  take(sum = 0): Float64Array {
    if (this.count > 0) this.flush();
    const { floats } = this.tokens.memory;
    const at = ((SUMS + this.rowBytes * sum) >> 2) + 1;
    for (let k = 0; k < this.margins.length; k++) {
      this.margins[k] = floats[at + k];
      floats[at + k] = 0;
    }
    return this.margins;
  }

  private flush(): void {
    const { weightsAt, queueAt, count } = this;
    this.tokens.memory.kernels.addRows(
      weightsAt,
      this.rowBytes,
      queueAt,
      queueAt + 4 * CAPACITY,
      queueAt + 8 * CAPACITY,
      count,
    );
    this.count = 0;
  }
}
