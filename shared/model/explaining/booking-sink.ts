import type { FeatureGroup, Sink } from "../../features/feature-group.ts";
import { MOST_SUMS } from "../../kernels/text/layout.ts";
import type { MarginSink } from "../scoring/margin-sink.ts";
import { addsAny } from "./ledger.ts";

/** Gets what a group added to each class's margin, with tokens `first` to `last` in focus. */
export type BookingTaker = (group: number, first: number, last: number, margins: Float64Array) => void;

/** The explaining sink: it keeps a sum apart for each group and focus, and hands on those that add anything. */
export class BookingSink implements Sink {
  private readonly sums: MarginSink;
  private readonly take: BookingTaker;
  private readonly numbers: ReadonlyMap<string, number>;
  // For each sum in use.
  private readonly groups = new Int32Array(MOST_SUMS);
  private readonly firsts = new Int32Array(MOST_SUMS);
  private readonly lasts = new Int32Array(MOST_SUMS);
  private count = 0;
  /** Whether the last sum takes more features. */
  private isOpen = false;
  private group!: FeatureGroup;
  private first = 0;
  private last = 0;

  /** A group is handed on as the first index of its name in `groupNames`. */
  constructor(sums: MarginSink, groupNames: readonly string[], take: BookingTaker) {
    this.numbers = new Map(groupNames.map((name) => [name, groupNames.indexOf(name)]));
    this.sums = sums;
    this.take = take;
  }

  enter(group: FeatureGroup): void {
    this.isOpen = false;
    this.group = group;
  }

  focus(first: number, last: number, weight: number): void {
    this.isOpen = false;
    this.first = first;
    this.last = last;
    this.sums.focus(first, last, weight);
  }

  add(feature: number, value: number): void {
    if (!this.isOpen) this.open();
    this.sums.add(feature, value);
  }

  /** Hands on the sums that are waiting. */
  flush(): void {
    for (let sum = 0; sum < this.count; sum++) {
      const margins = this.sums.take(sum);
      if (addsAny(margins)) this.take(this.groups[sum], this.firsts[sum], this.lasts[sum], margins);
    }
    this.count = 0;
    this.isOpen = false;
  }

  private open(): void {
    if (this.count === MOST_SUMS) this.flush();
    const sum = this.count++;
    this.sums.sum = sum;
    this.groups[sum] = this.numbers.get(this.group.name) as number;
    this.firsts[sum] = this.first;
    this.lasts[sum] = this.last;
    this.isOpen = true;
  }
}
