import { WORD_PLACES } from "../../kernels/text/layout.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { ContextMargins } from "../scoring/context-margins.ts";
import type { Booker } from "./explainer.ts";
import { addsAny, type Ledger } from "./ledger.ts";

/** What a word adds where it stands, and what it carries to the words around it. */
const GROUPS = ["word", "context"];
/** The kernel sums four lanes at a time. */
const LANES = 4;
const FLOATS_PER_CLASS = LANES * GROUPS.length;

/**
 * With the gates and the highest outputs' places held as they are, a logit is linear in each word's input and offset.
 * So one backward pass for each class books all of it to the words.
 */
export class ContextBooker implements Booker {
  readonly groupNames = GROUPS;
  private readonly margins: ContextMargins;
  private readonly tokens: Tokens;
  /** What one group adds to each class, for one token. */
  private readonly booked: Float64Array;
  private capacity = 0;
  private at = { sums: 0, results: 0, states: 0 };

  constructor(margins: ContextMargins, tokens: Tokens, classCount: number) {
    this.margins = margins;
    this.tokens = tokens;
    this.booked = new Float64Array(classCount);
  }

  bookAll(ledger: Ledger): void {
    const { count, memory } = this.tokens;
    const { rowBytes, readoutAt } = this.margins;
    if (count > this.capacity) this.reserve(2 * count);
    const { at, booked } = this;
    const { floats, kernels } = memory;
    const sums = at.sums >> 2;
    const floatsPerToken = booked.length * FLOATS_PER_CLASS;
    floats.fill(0, sums, sums + count * floatsPerToken);
    kernels.unpool(WORD_PLACES, count, rowBytes, readoutAt, at.states, at.results, booked.length);
    for (let index = 0; index < count; index++) {
      for (let group = 0; group < GROUPS.length; group++) {
        let sum = sums + index * floatsPerToken + group * LANES;
        for (let k = 0; k < booked.length; k++, sum += FLOATS_PER_CLASS) {
          booked[k] = floats[sum] + floats[sum + 1] + floats[sum + 2] + floats[sum + 3];
        }
        if (addsAny(booked)) ledger.book(index, group, booked, 0, 1);
      }
    }
  }

  private reserve(capacity: number): void {
    const { memory } = this.tokens;
    const floatsPerToken = this.booked.length * FLOATS_PER_CLASS;
    const sums = memory.place(new Float32Array(capacity * floatsPerToken));
    const results = memory.place(
      Int32Array.from({ length: capacity }, (_, index) => sums + 4 * floatsPerToken * index),
    );
    this.at = { sums, results, states: memory.place(new Float32Array(capacity * LANES)) };
    this.capacity = capacity;
  }
}
