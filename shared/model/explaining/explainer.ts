import type { Extractor } from "../../features/extractor.ts";
import { ABSENT, PerfectTable } from "../../tables/perfect-table.ts";
import { AFFIRMATIVE, CONTEXT_COUNT, KIND_NAMES, Tokens } from "../../text/tokens.ts";
import { UNKNOWN, wordsOf } from "../../text/vocabulary.ts";
import type { ModelData } from "../format/model-data.ts";
import type { MarginSink } from "../scoring/margin-sink.ts";
import { namerOf, type Verdict } from "../scoring/result.ts";
import { type Booking, BookingSink } from "./booking-sink.ts";
import type { Contribution, ExplainedToken, Explanation } from "./explanation.ts";

const MOST_REMEMBERED = 20_000;

/** What a token adds to each class's logit, and its contribution by group. */
interface Account {
  readonly logits: number[];
  readonly groups: Record<string, number>;
}

/** Runs every group uncompiled, and books what each adds to the tokens that it read. */
export class Explainer {
  private readonly data: ModelData;
  private readonly extractor: Extractor;
  private readonly sink: BookingSink;
  private readonly bigrams?: PerfectTable;
  private readonly byLabel: ReturnType<typeof namerOf>;
  private words?: readonly string[];
  /** One known word, apart from the text's tokens. */
  private word?: Tokens;
  /** What a unit of each class's logit adds to a contribution. */
  private directions: ArrayLike<number> = [];
  /** The word groups' bookings, by id and context. They are most of the work, and the same wherever a word stands. */
  private readonly remembered = new Map<number, Booking[]>();

  constructor(data: ModelData, extractor: Extractor, sums: MarginSink) {
    this.data = data;
    this.byLabel = namerOf(data.classes);
    this.bigrams = data.compiled && new PerfectTable(data.compiled.bigrams);
    this.extractor = extractor;
    this.sink = new BookingSink(sums);
  }

  /** `verdict` is what scoring the text has just given. */
  explain(text: string, verdict: Verdict): Explanation {
    const { tokens } = this.extractor;
    const { classes } = this.data;
    const towardWinner = (_: unknown, k: number): number => (k === verdict.winner ? 1 : -1 / (classes.length - 1));
    this.directions = verdict.hasScore ? verdict.polarities : classes.map(towardWinner);
    const accounts = Array.from({ length: tokens.ownCount }, () => ({
      logits: this.data.classes.map(() => 0),
      groups: {},
    }));
    if (!verdict.isUnknown) this.bookAll(tokens, accounts);
    // The baseline is the rest: the bias, and the compiled tables' rounding. So the sum is exact.
    const rest = this.data.classes.map((_, k) =>
      accounts.reduce((left, { logits }) => left - logits[k], verdict.logits[k]),
    );
    const mean = rest.reduce((sum, logit) => sum + logit) / rest.length;
    const baseline = this.contributionOf(rest.map((logit) => logit - mean));
    return Object.assign(verdict.toResult(), { baseline, tokens: this.describe(text, tokens, accounts) });
  }

  private bookAll(tokens: Tokens, accounts: readonly Account[]): void {
    for (let index = 0; this.extractor.compiles && index < tokens.count; index++) {
      const account = accounts[tokens.ownerOf(index)];
      for (const booking of this.bookingsOfWord(tokens, index)) this.book(account, booking, tokens.weights[index]);
    }
    this.extractor.emitWhole(this.extractor.tokens, this.sink);
    const ofText = this.sink.take();
    for (const booking of [...this.bookingsOfBigrams(tokens), ...ofText]) {
      const share = 1 / (booking.last - booking.first + 1);
      for (let index = booking.first; index <= booking.last; index++)
        this.book(accounts[tokens.ownerOf(index)], booking, share);
    }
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
    this.words ??= wordsOf(this.data.resources.vocabulary);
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

  private book({ logits, groups }: Account, { group, margins }: Booking, weight: number): void {
    const { scales } = this.data.calibration;
    let contribution = 0;
    for (let k = 0; k < logits.length; k++) {
      const logit = weight * scales[k] * margins[k];
      logits[k] += logit;
      contribution += this.directions[k] * logit;
    }
    groups[group.name] = (groups[group.name] ?? 0) + contribution;
  }

  private describe(text: string, tokens: Tokens, accounts: readonly Account[]): ExplainedToken[] {
    const indexAt = stringIndexer(tokens.memory.input);
    return accounts.map((account, index) => {
      const start = indexAt(tokens.starts[index]);
      const end = indexAt(tokens.ends[index]);
      const { contribution, logits } = this.contributionOf(account.logits);
      return {
        text: text.slice(start, end),
        start,
        end,
        kind: KIND_NAMES[tokens.kinds[index]],
        negated: tokens.contexts[index] !== AFFIRMATIVE,
        known: tokens.ids[index] !== UNKNOWN,
        contribution,
        logits,
        groups: account.groups,
      };
    });
  }

  private contributionOf(logits: readonly number[]): Contribution {
    return {
      contribution: logits.reduce((sum, logit, k) => sum + this.directions[k] * logit, 0),
      logits: this.byLabel(logits),
    };
  }
}

/** Turns byte offsets, given in rising order, into indexes of the string. */
function stringIndexer(bytes: Uint8Array): (offset: number) => number {
  let at = 0;
  let index = 0;
  return (offset) => {
    for (; at < offset; at++) if (bytes[at] >> 6 !== 2) index += bytes[at] >= 0xf0 ? 2 : 1;
    return index;
  };
}
