import { InputError } from "../errors.ts";
import { PAGE_BYTES, type TextKernels, textKernels } from "../kernels/instantiate.ts";
import * as layout from "../kernels/text/layout.ts";
import { LIMITS, TEXT_TOO_LONG } from "../limits.ts";
import { composeAccent, decodeEntity, describeCharacter } from "./characters.ts";
import { EMOTICON_TRIE } from "./emoticons.ts";
import { spellShortcode } from "./shortcodes.ts";

export {
  AFFIRMATIVE,
  ALL_CAPS,
  CONTEXT_COUNT,
  CONTRAST,
  ELONGATED,
  EMOJI,
  EMOTICON,
  ENDS_CLAUSE,
  HASHTAG,
  INTENSIFIER,
  LINK,
  MENTION,
  MUTED,
  NEGATED,
  NEGATED_FIRST,
  NEGATOR,
  NUMBER,
  PUNCTUATION,
  STOP_WORD,
  WORD,
} from "../kernels/text/layout.ts";

/** By kind. */
export const KIND_NAMES = [
  "word",
  "hashtag",
  "number",
  "mention",
  "link",
  "emoticon",
  "emoji",
  "punctuation",
  "muted",
] as const;

/** Growing the memory sets off a full garbage collection, so it starts with room for a model's tables. */
const TABLE_ROOM = 24 * 2 ** 20;

const BATCH_TOKENS = 768;
const BATCH_BYTES = 2 ** 16;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * The tokens of a text, or of a batch of texts end to end, as parallel arrays that are reused.
 * They lie in the memory of the text kernels, beside the tables that those read.
 */
export class Tokens {
  readonly kernels: TextKernels;
  count = 0;
  /** Where the latest text's own tokens end. Any after those are parts of one, such as the words of a hashtag. */
  ownCount = 0;
  textCount = 0;
  /** UTF-8. A text that was given as a string is at its start, until the next one is. */
  input!: Uint8Array;
  /** Each token's span, in bytes of the input. A part has its token's index as its start. */
  starts!: Int32Array;
  ends!: Int32Array;
  kinds!: Uint8Array;
  flags!: Uint8Array;
  /** Token i's normal form is `forms[offsets[i]]` up to `forms[offsets[i + 1]]`. */
  forms!: Uint8Array;
  offsets!: Int32Array;
  /** The hash of each normal form. */
  hashes!: Int32Array;
  // A TextReader sets these.
  ids!: Int32Array;
  contexts!: Uint8Array;
  /** The key of the bigram that each token ends. */
  bigramKeys!: Int32Array;
  /** How much each token's features count. */
  weights!: Float32Array;
  /** The indexes of the tokens that the vocabulary lacks. */
  unknowns!: Int32Array;
  unknownCount = 0;
  /** By text: its first token, where its own tokens end, and the share of its words that are known. */
  textStarts!: Int32Array;
  ownEnds!: Int32Array;
  coverages!: Float64Array;
  // An Extractor sets these, for a recipe that needs them.
  tags: ArrayLike<number> = [];
  heads: ArrayLike<number> = [];
  relations: ArrayLike<number> = [];
  /** The first and last token of the phrase in question. */
  target: readonly [first: number, last: number] = [0, 0];
  /** The whole memory: an address divided by four is an index of these. */
  integers!: Int32Array;
  floats!: Float32Array;
  private free = layout.FIRST_TABLE;
  /** The part of the input that a text which is not staged is copied to. */
  private room!: Uint8Array;
  private staged?: Uint8Array;
  private readonly memory = new WebAssembly.Memory({
    initial: Math.ceil((layout.FIRST_TABLE + TABLE_ROOM) / PAGE_BYTES),
  });

  constructor() {
    this.kernels = textKernels(
      this.memory,
      {
        describeCharacter,
        composeAccent,
        decodeEntity: (start, end) => decodeEntity(this.input, start, end),
      },
      { spellShortcode: (start, end) => spellShortcode(this.input, start, end) },
    );
    new Uint16Array(this.memory.buffer, layout.EMOTICONS).set(EMOTICON_TRIE);
    this.makeViews();
  }

  /** Makes these the tokens of one text. */
  tokenize(text: string): this {
    return this.clear().append(text);
  }

  tokenizeBytes(bytes: Uint8Array, start = 0, end = bytes.length): this {
    return this.clear().appendBytes(bytes, start, end);
  }

  clear(): this {
    this.count = this.ownCount = this.textCount = 0;
    return this;
  }

  /** Whether a batch has all the texts that it should. More would push its first rows out of the cache. */
  get isFull(): boolean {
    const { textCount, count, offsets } = this;
    return textCount === layout.MOST_TEXTS || count > BATCH_TOKENS || offsets[count] > BATCH_BYTES;
  }

  /** Adds a text to the batch. A TextReader must have ended the one before. */
  append(text: string): this {
    if (typeof text !== "string") throw new InputError(`The text must be a string, not ${typeof text}.`);
    // There is room past the limit, so a text that does not fit is seen to be too long.
    return this.appendInput(0, encoder.encodeInto(text, this.room).written);
  }

  /** Any bytes will do; those that are not UTF-8 read as U+FFFD. */
  appendBytes(bytes: Uint8Array, start: number, end: number): this {
    if (bytes === this.staged) return this.appendInput(layout.STAGE + start, layout.STAGE + end);
    this.room.set(bytes.subarray(start, Math.min(end, start + this.room.length)));
    return this.appendInput(0, end - start);
  }

  /** Reads the one text again, with no token running across any of these rising byte offsets. */
  splitAt(offsets: readonly number[]): void {
    const bounds = [0, ...offsets, this.ends[this.ownCount - 1]];
    this.count = 0;
    for (let at = 1; at < bounds.length; at++)
      this.count = this.ownCount = this.kernels.tokenize(bounds[at - 1], bounds[at], this.count);
  }

  /** Speeds up reading texts from these bytes, by copying them all at once. They must not change afterwards. */
  stage(bytes: Uint8Array): void {
    this.staged = bytes.length <= layout.INPUT_BYTES ? bytes : undefined;
    if (this.staged) this.input.set(bytes, layout.STAGE);
  }

  /** Makes this one text of that many tokens, for the caller to fill in. */
  setCount(count: number): void {
    this.count = this.ownCount = count;
    this.textCount = 1;
  }

  /** Makes this the one token with the given normal form, however a text of it would be split. */
  setForm(form: string): this {
    this.setCount(1);
    this.setForms([form], 0);
    return this;
  }

  /** Gives the tokens from `first` on other normal forms. */
  setForms(forms: readonly string[], first: number): void {
    const { offsets, hashes, kernels } = this;
    for (let index = first; index < first + forms.length; index++) {
      const room = index === 0 ? this.forms : this.forms.subarray(offsets[index]);
      offsets[index + 1] = offsets[index] + encoder.encodeInto(forms[index - first], room).written;
      hashes[index] = kernels.hashForm(offsets[index], offsets[index + 1]);
    }
  }

  /** The text's own token that this one is, or is a part of. */
  ownerOf(index: number): number {
    return index < this.ownCount ? index : this.starts[index];
  }

  form(index: number): string {
    return decoder.decode(this.forms.subarray(this.offsets[index], this.offsets[index + 1]));
  }

  /** Copies a table to where the kernels can read it, and returns its address. The arrays above may be made anew. */
  place({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.free;
    // With room for a sixteen-byte read of the last row, and the next table on a cache line of its own.
    this.free += Math.ceil((byteLength + 16) / 64) * 64;
    if (this.free > this.memory.buffer.byteLength) {
      this.memory.grow(Math.ceil((byteLength + TABLE_ROOM) / PAGE_BYTES));
      this.makeViews();
    }
    new Uint8Array(this.memory.buffer, address).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  private appendInput(start: number, end: number): this {
    if (end - start > LIMITS.textBytes) throw new InputError(TEXT_TOO_LONG);
    this.count = this.ownCount = this.kernels.tokenize(start, end, this.count);
    this.textCount++;
    return this;
  }

  private makeViews(): void {
    const { buffer } = this.memory;
    const bytesAt = (address: number): Uint8Array => new Uint8Array(buffer, address, layout.MOST_TOKENS);
    const integersAt = (address: number): Int32Array => new Int32Array(buffer, address, layout.MOST_TOKENS);
    this.input = new Uint8Array(buffer, layout.INPUT, 2 * layout.STAGE);
    this.room = this.input.subarray(0, layout.INPUT_BYTES);
    this.coverages = new Float64Array(buffer, layout.COVERAGES, layout.MOST_TEXTS);
    [this.textStarts, this.ownEnds, this.unknowns] = [layout.TEXT_STARTS, layout.OWN_ENDS, layout.UNKNOWNS].map(
      integersAt,
    );
    this.forms = new Uint8Array(buffer, layout.FORMS, 4 * layout.MOST_TOKENS);
    this.weights = new Float32Array(buffer, layout.WEIGHTS, layout.MOST_TOKENS);
    [this.kinds, this.flags, this.contexts] = [layout.KINDS, layout.FLAGS, layout.CONTEXTS].map(bytesAt);
    [this.starts, this.ends, this.offsets] = [layout.STARTS, layout.ENDS, layout.OFFSETS].map(integersAt);
    [this.hashes, this.ids, this.bigramKeys] = [layout.HASHES, layout.IDS, layout.BIGRAM_KEYS].map(integersAt);
    this.integers = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
  }
}

let spare: Tokens | undefined;

/** For small jobs off the hot path, which need no tables. Making another takes milliseconds. */
export function spareTokens(): Tokens {
  spare ??= new Tokens();
  return spare;
}
