import type { FeatureGroup, Sink } from "../../features/feature-group.ts";
import { MOST_SUMS } from "../../kernels/text/layout.ts";
import type { MarginSink } from "../scoring/margin-sink.ts";

/** What one group added to each class's margin, with tokens `first` to `last` in focus. */
export interface Booking {
  readonly group: FeatureGroup;
  readonly first: number;
  readonly last: number;
  margins: readonly number[];
}

const NOT_YET: readonly number[] = [];

/** The explaining sink: it keeps a sum apart for each group and focus. */
export class BookingSink implements Sink {
  private readonly sums: MarginSink;
  private bookings: Booking[] = [];
  /** How many bookings have their margins. Each of the rest has one of the sums. */
  private settled = 0;
  /** Whether the last booking takes more features. */
  private isOpen = false;
  private group!: FeatureGroup;
  private first = 0;
  private last = 0;

  constructor(sums: MarginSink) {
    this.sums = sums;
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

  /** The bookings so far that add anything. It then starts afresh. */
  take(): Booking[] {
    this.settle();
    const { bookings } = this;
    this.bookings = [];
    this.settled = 0;
    this.isOpen = false;
    return bookings.filter(({ margins }) => margins.some(Boolean));
  }

  private open(): void {
    const { bookings, group, first, last } = this;
    if (bookings.length - this.settled === MOST_SUMS) this.settle();
    this.sums.sum = bookings.length - this.settled;
    bookings.push({ group, first, last, margins: NOT_YET });
    this.isOpen = true;
  }

  private settle(): void {
    for (let sum = 0; this.settled < this.bookings.length; sum++) {
      const margins = this.sums.take(sum);
      // Array.from takes several times as long.
      const copy = new Array<number>(margins.length);
      for (let k = 0; k < copy.length; k++) copy[k] = margins[k];
      this.bookings[this.settled++].margins = copy;
    }
  }
}
