import type { Arena } from "./arena.ts";

/** Learning rates. */
export interface Rates {
  readonly network: number;
  /** For a word's own numbers, if it has a vector and if it has none. */
  readonly own: number;
  readonly bare: number;
  readonly readout: number;
}

/** Weights in an arena, with their gradient and the optimiser's memory of it. */
export class Weights {
  readonly at: number;
  readonly gradientAt: number;
  readonly count: number;
  private readonly momentsAt: number;
  private readonly arena: Arena;

  constructor(arena: Arena, at: number, count: number, gradientCount = count) {
    this.arena = arena;
    this.at = at;
    this.count = count;
    this.gradientAt = arena.reserve(gradientCount);
    this.momentsAt = arena.reserve(2 * count);
  }

  /** Moves `count` of them from `first` on, by the gradient from `gradientFirst` on. */
  descend(rate: number, kept: number, count = this.count, first = 0, gradientFirst = 0): void {
    const { at, gradientAt, momentsAt } = this;
    this.arena.kernels.descend(
      at + 4 * first,
      gradientAt + 4 * gradientFirst,
      momentsAt + 8 * first,
      4 * count,
      rate,
      kept,
    );
  }
}
