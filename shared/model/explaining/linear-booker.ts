import type { Extractor } from "../../features/extractor.ts";
import { ABSENT, PerfectTable } from "../../tables/perfect-table.ts";
import { CONTEXT_COUNT, Tokens } from "../../text/tokens.ts";
import { UNKNOWN, type Vocabulary, wordsOf } from "../../text/vocabulary.ts";
import type { LinearHead } from "../format/model-data.ts";
import type { MarginSink } from "../scoring/margin-sink.ts";
import { type Booking, BookingSink } from "./booking-sink.ts";
import type { Book, Booker } from "./explainer.ts";

const MOST_REMEMBERED = 20_000;

/** Runs every group uncompiled, and books what each adds to the tokens that it read. */
export class LinearBooker implements Booker {
  readonly groupNames: readonly string[];
  private readonly vocabulary: Vocabulary;
  private readonly extractor: Extractor;
  private readonly sink: BookingSink;
  private readonly bigrams?: PerfectTable;
  private words?: readonly string[];
  /** One known word, apart from the text's tokens. */
  private word?: Tokens;
  /** The word groups' bookings, by id and context. They are most of the work, and the same wherever a word stands. */
  private readonly remembered = new Map<number, Booking[]>();

  constructor({ compiled }: LinearHead, vocabulary: Vocabulary, extractor: Extractor, sums: MarginSink) {
    this.groupNames = extractor.groupNames;
    this.vocabulary = vocabulary;
    this.bigrams = compiled && new PerfectTable(compiled.bigrams);
    this.extractor = extractor;
    this.sink = new BookingSink(sums);
  }

  bookAll(book: Book): void {
    const { tokens, compiles } = this.extractor;
    for (let index = 0; compiles && index < tokens.count; index++) {
      for (const { group, margins } of this.bookingsOfWord(tokens, index))
        book(index, group.name, margins, tokens.weights[index]);
    }
    this.extractor.emitWhole(tokens, this.sink);
    const ofText = this.sink.take();
    for (const { group, margins, first, last } of [...this.bookingsOfBigrams(tokens), ...ofText])
      for (let index = first; index <= last; index++) book(index, group.name, margins, 1 / (last - first + 1));
  }

  /** Just those that have a row, as in scoring. Where hashes collide, they are not the ones that training would use. */
  private bookingsOfBigrams({ count, bigramKeys, weights }: Tokens): Booking[] {
    for (let index = 1; this.bigrams && index < count; index++) {
      if (this.bigrams.find(bigramKeys[index]) === ABSENT) continue;
      this.sink.focus(index - 1, index, weights[index]);
      this.extractor.emitBigram(bigramKeys[index], this.sink);
    }
    return this.sink.take();
  }

  private bookingsOfWord(tokens: Tokens, index: number): Booking[] {
    const id = tokens.ids[index];
    if (id === UNKNOWN) return this.bookingsOf(tokens, index);
    const key = id * CONTEXT_COUNT + tokens.contexts[index];
    let bookings = this.remembered.get(key);
    if (bookings) return bookings;
    // From the vocabulary's spelling, as the word's row was: an unseen word with the same hash is scored by that row.
    this.words ??= wordsOf(this.vocabulary);
    this.word ??= new Tokens();
    const word = this.word.setForm(this.words[id - 1]);
    word.ids[0] = id;
    word.contexts[0] = tokens.contexts[index];
    bookings = this.bookingsOf(word, 0);
    if (this.remembered.size === MOST_REMEMBERED) this.remembered.clear();
    this.remembered.set(key, bookings);
    return bookings;
  }

  private bookingsOf(tokens: Tokens, index: number): Booking[] {
    this.sink.focus(index, index, 1);
    this.extractor.emitWord(tokens, index, this.sink);
    return this.sink.take();
  }
}
