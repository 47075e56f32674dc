import type { Extractor } from "../../features/extractor.ts";
import { ABSENT, PerfectTable } from "../../tables/perfect-table.ts";
import { UNKNOWN, type Vocabulary } from "../../text/vocabulary.ts";
import type { LinearHead } from "../format/model-data.ts";
import type { MarginSink } from "../scoring/margin-sink.ts";
import { BookingSink } from "./booking-sink.ts";
import type { Booker } from "./explainer.ts";
import type { Ledger } from "./ledger.ts";
import { WordBookings } from "./word-bookings.ts";

/** Runs every group uncompiled, and books what each adds to the tokens that it read. */
export class LinearBooker implements Booker {
  readonly groupNames: readonly string[];
  private readonly vocabulary: Vocabulary;
  private readonly extractor: Extractor;
  private readonly sums: MarginSink;
  private readonly sink: BookingSink;
  private readonly bigrams?: PerfectTable;
  private known?: WordBookings;
  private ledger!: Ledger;

  constructor({ compiled }: LinearHead, vocabulary: Vocabulary, extractor: Extractor, sums: MarginSink) {
    this.groupNames = extractor.groupNames;
    this.vocabulary = vocabulary;
    this.bigrams = compiled && new PerfectTable(compiled.bigrams);
    this.extractor = extractor;
    this.sums = sums;
    this.sink = new BookingSink(sums, this.groupNames, (group, first, last, margins) => {
      for (let index = first; index <= last; index++)
        this.ledger.book(index, group, margins, 0, 1 / (last - first + 1));
    });
  }

  bookAll(ledger: Ledger): void {
    const { extractor, sink } = this;
    this.ledger = ledger;
    if (extractor.compiles) {
      this.bookKnownWords();
      this.emitRest();
    }
    extractor.emitWhole(extractor.tokens, sink);
    sink.flush();
  }

  private bookKnownWords(): void {
    const { tokens } = this.extractor;
    this.known ??= new WordBookings(this.vocabulary, this.extractor, this.sums);
    for (let index = 0; index < tokens.count; index++)
      if (tokens.ids[index] !== UNKNOWN) this.known.book(tokens, index, this.ledger);
  }

  /** The unknown words, and the bigrams. */
  private emitRest(): void {
    const { extractor, sink, bigrams } = this;
    const { count, ids, bigramKeys, weights } = extractor.tokens;
    for (let index = 0; index < count; index++) {
      if (ids[index] !== UNKNOWN) continue;
      sink.focus(index, index, weights[index]);
      extractor.emitWord(extractor.tokens, index, sink);
    }
    // Just those that have a row, as in scoring. Where hashes collide, they are not the ones that training would use.
    for (let index = 1; bigrams && index < count; index++) {
      if (bigrams.find(bigramKeys[index]) === ABSENT) continue;
      sink.focus(index - 1, index, weights[index]);
      extractor.emitBigram(bigramKeys[index], sink);
    }
  }
}
