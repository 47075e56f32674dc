import type { Extractor } from "../../features/extractor.ts";
import type { Target } from "../../labels.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { Verdict } from "./result.ts";
import type { Scorer } from "./scorer.ts";

/** Gets each text's verdict, and its index among the texts of `tokens`. Both last only as long as the call. */
export type VerdictTaker = (verdict: Verdict, text: number, tokens: Tokens) => void;

/**
 * Scores texts several at a time, so that their cache misses overlap, and hands on the verdicts in order.
 * The model must score nothing else until the batch has been flushed.
 */
export class Batch {
  private readonly extractor: Extractor;
  private readonly scorer: Scorer;
  private readonly take: VerdictTaker;
  private readonly language?: string;

  constructor(scorer: Scorer, take: VerdictTaker, language?: string) {
    this.extractor = scorer.own.extractor;
    this.scorer = scorer;
    this.take = take;
    this.language = language;
    scorer.tokens.clear();
  }

  /** How many texts are waiting for their verdicts. */
  get size(): number {
    return this.extractor.tokens.textCount;
  }

  /** Speeds up `addBytes` for spans of these bytes, which must not change afterwards. */
  stage(bytes: Uint8Array): void {
    this.extractor.tokenizer.stage(bytes);
  }

  add(text: string, term?: Target): void {
    try {
      this.scorer.add(text, term, this.language);
    } catch (error) {
      // A recipe for phrases takes one text at a time, so only the refused one is dropped.
      if (term !== undefined) this.extractor.tokens.clear();
      throw error;
    }
    if (this.extractor.isFull) this.flush();
  }

  addBytes(bytes: Uint8Array, start: number, end: number): void {
    this.scorer.addBytes(bytes, start, end, this.language);
    if (this.extractor.isFull) this.flush();
  }

  flush(): void {
    const { scorer, take, size } = this;
    const { tokens } = this.extractor;
    if (size > 0) scorer.score();
    for (let text = 0; text < size; text++) take(scorer.takeVerdict(text), text, tokens);
    tokens.clear();
  }
}
