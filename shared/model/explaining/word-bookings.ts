import type { Extractor } from "../../features/extractor.ts";
import { withCapacity } from "../../tables/grow.ts";
import { CONTEXT_COUNT, Tokens } from "../../text/tokens.ts";
import { type Vocabulary, wordsOf } from "../../text/vocabulary.ts";
import type { MarginSink } from "../scoring/margin-sink.ts";
import { BookingSink } from "./booking-sink.ts";
import type { Ledger } from "./ledger.ts";

/** Past this many numbers, or 8 MB, all are forgotten. */
const MOST_REMEMBERED = 2 ** 20;
const END = -1;

/** Remembers what the word groups book to known words. That is most of the work, and the same wherever a word stands. */
export class WordBookings {
  private readonly extractor: Extractor;
  private readonly sink: BookingSink;
  private readonly words: readonly string[];
  /** One known word, apart from the text's tokens. */
  private readonly word = new Tokens();
  /** By id and context: where its bookings start, or 0. */
  private readonly starts: Int32Array;
  /** A word's bookings lie together, so that they take one cache miss: each a group and its margins, and then END. */
  private bookings = new Float64Array(1024);
  private size = 1;
  private width = 0;

  constructor(vocabulary: Vocabulary, extractor: Extractor, sums: MarginSink) {
    this.extractor = extractor;
    this.words = wordsOf(vocabulary);
    this.starts = new Int32Array(vocabulary.size * CONTEXT_COUNT);
    this.sink = new BookingSink(sums, extractor.groupNames, (group, _first, _last, margins) => {
      this.width = margins.length;
      this.push(group);
      for (const margin of margins) this.push(margin);
    });
  }

  /** No other features may be waiting in the sums. */
  book({ ids, contexts, weights }: Tokens, index: number, ledger: Ledger): void {
    let at = this.starts[ids[index] * CONTEXT_COUNT + contexts[index]] || this.remember(ids[index], contexts[index]);
    for (const { bookings, width } = this; bookings[at] !== END; at += 1 + width)
      ledger.book(index, bookings[at] | 0, bookings, at + 1, weights[index]);
  }

  private remember(id: number, context: number): number {
    const { word, sink, starts } = this;
    if (this.size > MOST_REMEMBERED) {
      starts.fill(0);
      this.size = 1;
    }
    const start = this.size;
    // From the vocabulary's spelling, as the word's row was: an unseen word with the same hash is scored by that row.
    word.setForm(this.words[id - 1]);
    word.ids[0] = id;
    word.contexts[0] = context;
    sink.focus(0, 0, 1);
    this.extractor.emitWord(word, 0, sink);
    sink.flush();
    this.push(END);
    starts[id * CONTEXT_COUNT + context] = start;
    return start;
  }

  private push(value: number): void {
    this.bookings = withCapacity(this.bookings, this.size + 1);
    this.bookings[this.size++] = value;
  }
}
