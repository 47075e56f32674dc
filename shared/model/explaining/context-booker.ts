import { POOLS } from "../../kernels/context/layout.ts";
import { WORD_PLACES } from "../../kernels/text/layout.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { ContextMargins } from "../scoring/context-margins.ts";
import type { Book, Booker } from "./explainer.ts";

/** What a word adds where it stands, and what it carries to the words around it. */
const GROUPS = ["word", "context"];
/** The kernel sums four lanes at a time. */
const LANES = 4;
const FLOATS_PER_TOKEN = LANES * GROUPS.length;

/**
 * With the gates and the highest outputs' places held as they are, a logit is linear in each word's input and offset.
 * So one backward pass for each class books all of it to the words.
 */
export class ContextBooker implements Booker {
  readonly groupNames = GROUPS;
  private readonly margins: ContextMargins;
  private readonly tokens: Tokens;
  private readonly classCount: number;
  private capacity = 0;
  private at = { sums: 0, results: 0, states: 0 };

  constructor(margins: ContextMargins, tokens: Tokens, classCount: number) {
    this.margins = margins;
    this.tokens = tokens;
    this.classCount = classCount;
  }

  bookAll(book: Book): void {
    const { count, memory } = this.tokens;
    const { rowBytes, readoutAt } = this.margins;
    if (count > this.capacity) this.reserve(2 * count);
    const { at, classCount } = this;
    const { floats, kernels } = memory;
    const sums = at.sums / 4;
    const booked = Array.from({ length: count * GROUPS.length }, () => new Array<number>(classCount));
    for (let k = 0; k < classCount; k++) {
      floats.fill(0, sums, sums + count * FLOATS_PER_TOKEN);
      kernels.unpool(WORD_PLACES, count, rowBytes, readoutAt + k * POOLS * rowBytes, at.states, at.results, 1);
      for (let nth = 0, sum = sums; nth < booked.length; nth++, sum += LANES)
        booked[nth][k] = floats[sum] + floats[sum + 1] + floats[sum + 2] + floats[sum + 3];
    }
    for (const [nth, margins] of booked.entries())
      if (margins.some(Boolean)) book(Math.floor(nth / GROUPS.length), GROUPS[nth % GROUPS.length], margins, 1);
  }

  private reserve(capacity: number): void {
    const { memory } = this.tokens;
    const sums = memory.place(new Float32Array(capacity * FLOATS_PER_TOKEN));
    const results = memory.place(
      Int32Array.from({ length: capacity }, (_, index) => sums + 4 * FLOATS_PER_TOKEN * index),
    );
    this.at = { sums, results, states: memory.place(new Float32Array(capacity * LANES)) };
    this.capacity = capacity;
  }
}
