import { InputError } from "../errors.ts";
import { INPUT_BYTES, MOST_TEXTS, STAGE } from "../kernels/text/layout.ts";
import { LIMITS, TEXT_TOO_LONG } from "../limits.ts";
import { Tokens } from "./tokens.ts";

const BATCH_TOKENS = 768;
const BATCH_BYTES = 2 ** 16;

const encoder = new TextEncoder();

/** Fills its tokens from one text, or from a batch of texts. Each call overwrites or extends the same tokens. */
export class Tokenizer {
  readonly tokens: Tokens;
  /** The part of the input that a text which is not staged is copied to. */
  private single!: Uint8Array;
  private staged?: Uint8Array;
  /** Where the latest text lies in the input. */
  private start = 0;
  private end = 0;

  constructor(tokens = new Tokens()) {
    this.tokens = tokens;
    tokens.memory.keepViews(() => {
      this.single = tokens.memory.input.subarray(0, INPUT_BYTES);
    });
  }

  tokenize(text: string): Tokens {
    this.tokens.clear();
    return this.append(text);
  }

  tokenizeBytes(bytes: Uint8Array, start = 0, end = bytes.length): Tokens {
    this.tokens.clear();
    return this.appendBytes(bytes, start, end);
  }

  /** Whether a batch has all the texts that it should. More would push its first rows out of the cache. */
  get isFull(): boolean {
    const { textCount, count, offsets } = this.tokens;
    return textCount === MOST_TEXTS || count > BATCH_TOKENS || offsets[count] > BATCH_BYTES;
  }

  /** Adds a text to the batch. A TextReader must have ended the one before. */
  append(text: string): Tokens {
    if (typeof text !== "string") throw new InputError(`The text must be a string, not ${typeof text}.`);
    // There is room past the limit, so a text that does not fit is seen to be too long.
    return this.appendInput(0, encoder.encodeInto(text, this.single).written);
  }

  /** Any bytes will do; those that are not UTF-8 read as U+FFFD. */
  appendBytes(bytes: Uint8Array, start: number, end: number): Tokens {
    if (bytes === this.staged) return this.appendInput(STAGE + start, STAGE + end);
    this.single.set(bytes.subarray(start, Math.min(end, start + INPUT_BYTES)));
    return this.appendInput(0, end - start);
  }

  /** Speeds up reading texts from these bytes, by copying them all at once. They must not change afterwards. */
  stage(bytes: Uint8Array): void {
    this.staged = bytes.length <= INPUT_BYTES ? bytes : undefined;
    if (this.staged) this.tokens.memory.input.set(bytes, STAGE);
  }

  /** Splits the latest text afresh, by the rules of a script if any are given. */
  again(rules = 0): void {
    const { tokens } = this;
    tokens.count = tokens.textStarts[--tokens.textCount];
    this.appendInput(this.start, this.end, rules);
  }

  private appendInput(start: number, end: number, rules = 0): Tokens {
    if (end - start > LIMITS.textBytes) throw new InputError(TEXT_TOO_LONG);
    const { tokens } = this;
    tokens.count = tokens.ownCount = tokens.memory.kernels.tokenize(start, end, tokens.count, rules);
    this.start = start;
    this.end = end;
    tokens.textCount++;
    return tokens;
  }
}
