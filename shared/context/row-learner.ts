import { OWN_WIDTH } from "./network.ts";
import { type Dropout, NO_SLOT, type RowMaker } from "./row-maker.ts";
import { type Rates, Weights } from "./weights.ts";

/** Takes the gradient of the rows that a RowMaker has just made back to its network's weights. */
export class RowLearner {
  /** The caller adds the gradient of each word's fields here. */
  readonly fieldsAt: number;
  readonly first: Weights;
  readonly second: Weights;
  /** Their gradient is by word of the batch. */
  readonly own: Weights;
  private readonly maker: RowMaker;
  private readonly hiddenAt: number;
  private readonly transposedAt: number;

  constructor(maker: RowMaker) {
    const { arena, at, widths, capacity, network } = maker;
    this.maker = maker;
    this.fieldsAt = arena.reserve((capacity + 4) * widths.fields);
    this.hiddenAt = arena.reserve((capacity + 4) * widths.hidden);
    this.transposedAt = arena.reserve(widths.hidden * Math.max(widths.fields, OWN_WIDTH));
    this.first = new Weights(arena, at.first, widths.inputs * widths.hidden);
    this.second = new Weights(arena, at.second, widths.hidden * widths.fields);
    this.own = new Weights(arena, at.own, network.own.length, (capacity + 4) * OWN_WIDTH);
  }

  /** Sets the weights' gradients, and clears the fields'. */
  differentiate(count: number, dropout?: Dropout): void {
    const { fieldsAt, hiddenAt, first, second, own } = this;
    const { arena, at } = this.maker;
    const { inputs, hidden, fields } = this.maker.widths;
    const { kernels, floats } = arena;
    kernels.multiplyEach(fieldsAt, at.fields, 4 * count * fields);
    kernels.multiply(at.hidden, 4, 4 * hidden, fieldsAt, 4 * fields, hidden, count, second.gradientAt);
    kernels.multiply(
      fieldsAt,
      4 * fields,
      4,
      this.transposed(at.second, hidden, fields),
      4 * hidden,
      count,
      fields,
      hiddenAt,
    );
    if (dropout) kernels.drop(hiddenAt, 4 * count * hidden, dropout.hidden, ~dropout.seed);
    kernels.keepWhere(hiddenAt, at.hidden, 4 * count * hidden);
    for (let word = 0; word < count; word++) floats[hiddenAt / 4 + word * hidden] = 0;
    kernels.multiply(at.inputs, 4, 4 * inputs, hiddenAt, 4 * hidden, inputs, count, first.gradientAt);
    kernels.multiply(
      hiddenAt,
      4 * hidden,
      4,
      this.transposed(at.first, OWN_WIDTH, hidden),
      4 * OWN_WIDTH,
      count,
      hidden,
      own.gradientAt,
    );
    for (let word = 0; dropout && word < count; word++)
      kernels.drop(own.gradientAt + 4 * word * OWN_WIDTH, 4 * OWN_WIDTH, dropout.inputs, dropout.seed + word * inputs);
    floats.fill(0, fieldsAt / 4, fieldsAt / 4 + count * fields);
  }

  /** Of the words' own numbers, only the batch's move. */
  descend(ids: Int32Array, rates: Rates, kept: number): void {
    const { slots, inputs } = this.maker;
    this.first.descend(rates.network, kept);
    this.second.descend(rates.network, kept);
    for (let word = 0; word < ids.length; word++) {
      const [slot, rate] = [slots[ids[word]], inputs.hasVector(ids[word]) ? rates.own : rates.bare];
      if (slot !== NO_SLOT) this.own.descend(rate, 1, OWN_WIDTH, slot * OWN_WIDTH, word * OWN_WIDTH);
    }
  }

  private transposed(at: number, rowCount: number, width: number): number {
    const { floats } = this.maker.arena;
    const [from, to] = [at / 4, this.transposedAt / 4];
    for (let row = 0; row < rowCount; row++)
      for (let column = 0; column < width; column++)
        floats[to + column * rowCount + row] = floats[from + row * width + column];
    return this.transposedAt;
  }
}
