import type { Sink } from "./feature-group.ts";
import { featureFamily } from "./feature-names.ts";

/** Each score is added to two sides: the one of its sign, and "all". */
const SIDES = ["positive", "negative", "all"] as const;
export const STATISTICS = ["count", "total", "max", "last"] as const;
export type Statistic = (typeof STATISTICS)[number];

/**
 * The count, total, maximum and last of some lexicon scores (Kiritchenko et al. §5.2.1), for the positive ones,
 * the negative ones and all, within each of several categories. The maximum of the negative ones is the strongest.
 */
export class ScoreStatistics {
  private readonly features: Int32Array;
  /** By statistic: its value's scale, or 0 if it is not wanted. */
  private readonly scales: Float64Array;
  /** Six numbers for each category and side: the maximum score with its first and last token, then the same for the last score. */
  private readonly held: Float64Array;
  private readonly used: number[] = [];

  constructor(name: string, categories: number, scales: Partial<Record<Statistic, number>>) {
    this.features = featureFamily(name, categories * SIDES.length * STATISTICS.length);
    this.scales = Float64Array.from(STATISTICS, (statistic) => scales[statistic] ?? 0);
    this.held = new Float64Array(categories * SIDES.length * 6);
  }

  featureOf(category: number, side: (typeof SIDES)[number], statistic: Statistic): number {
    return this.features[(category * SIDES.length + SIDES.indexOf(side)) * 4 + STATISTICS.indexOf(statistic)];
  }

  /** Adds the score of tokens `first` to `last`. It must not be 0. */
  add(category: number, score: number, first: number, last: number, sink: Sink): void {
    sink.focus(first, last, 1);
    this.addTo(category * SIDES.length + (score > 0 ? 0 : 1), score, Math.abs(score), first, last, sink);
    this.addTo(category * SIDES.length + 2, score, score, first, last, sink);
  }

  /** Emits the maximum and the last scores, which are known only at the end of a text, and resets for the next text. */
  finish(sink: Sink): void {
    const { held, scales, features } = this;
    for (const slot of this.used) {
      for (let statistic = 2, at = 6 * slot; statistic < 4; statistic++, at += 3) {
        sink.focus(held[at + 1], held[at + 2], 1);
        if (scales[statistic] > 0) sink.add(features[4 * slot + statistic], held[at] * scales[statistic]);
      }
      held[6 * slot] = 0;
    }
    this.used.length = 0;
  }

  private addTo(slot: number, score: number, strength: number, first: number, last: number, sink: Sink): void {
    const { held, scales, features } = this;
    if (scales[0] > 0) sink.add(features[4 * slot], scales[0]);
    if (scales[1] > 0) sink.add(features[4 * slot + 1], score * scales[1]);
    const isFirst = held[6 * slot] === 0;
    if (isFirst) this.used.push(slot);
    if (isFirst || strength > held[6 * slot]) this.hold(6 * slot, strength, first, last);
    this.hold(6 * slot + 3, score, first, last);
  }

  private hold(at: number, score: number, first: number, last: number): void {
    this.held[at] = score;
    this.held[at + 1] = first;
    this.held[at + 2] = last;
  }
}
