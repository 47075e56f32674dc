import * as layout from "../kernels/text/layout.ts";
import { TextMemory } from "./text-memory.ts";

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

/** A token as a value, for small jobs off the hot path. */
export interface Token {
  readonly kind: number;
  readonly flags: number;
  readonly form: string;
  readonly written: string;
}

/** A copy, which outlasts the next text. */
export const idsIn = ({ ids, count }: Tokens): Int32Array => ids.slice(0, count);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * The tokens of a text, or of a batch of texts end to end, as parallel arrays that are reused.
 * They lie in the memory of the text kernels. A Tokenizer fills them.
 */
export class Tokens {
  readonly memory = new TextMemory();
  count = 0;
  /** Where the latest text's own tokens end. Any after those are parts of one, such as the words of a hashtag. */
  ownCount = 0;
  textCount = 0;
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

  constructor() {
    this.memory.keepViews((buffer) => this.makeViews(buffer));
  }

  clear(): this {
    this.count = this.ownCount = this.textCount = 0;
    return this;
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
    const { offsets, hashes } = this;
    for (let index = first; index < first + forms.length; index++) {
      const rest = index === 0 ? this.forms : this.forms.subarray(offsets[index]);
      offsets[index + 1] = offsets[index] + encoder.encodeInto(forms[index - first], rest).written;
      hashes[index] = this.memory.kernels.hashForm(offsets[index], offsets[index + 1]);
    }
  }

  /** The hash that a token with this normal form has. It leaves the tokens as they are. */
  hashOf(form: string): number {
    const start = this.offsets[this.count];
    return this.memory.kernels.hashForm(start, start + encoder.encodeInto(form, this.forms.subarray(start)).written);
  }

  /** The text's own token that this one is, or is a part of. */
  ownerOf(index: number): number {
    return index < this.ownCount ? index : this.starts[index];
  }

  form(index: number): string {
    return decoder.decode(this.forms.subarray(this.offsets[index], this.offsets[index + 1]));
  }

  allForms(): string[] {
    return Array.from({ length: this.count }, (_, index) => this.form(index));
  }

  at(index: number): Token {
    const written = decoder.decode(this.memory.input.subarray(this.starts[index], this.ends[index]));
    return { kind: this.kinds[index], flags: this.flags[index], form: this.form(index), written };
  }

  private makeViews(buffer: ArrayBuffer): void {
    const bytesAt = (address: number): Uint8Array => new Uint8Array(buffer, address, layout.MOST_TOKENS);
    const integersAt = (address: number): Int32Array => new Int32Array(buffer, address, layout.MOST_TOKENS);
    this.coverages = new Float64Array(buffer, layout.COVERAGES, layout.MOST_TEXTS);
    [this.textStarts, this.ownEnds, this.unknowns] = [layout.TEXT_STARTS, layout.OWN_ENDS, layout.UNKNOWNS].map(
      integersAt,
    );
    this.forms = new Uint8Array(buffer, layout.FORMS, 4 * layout.MOST_TOKENS);
    this.weights = new Float32Array(buffer, layout.WEIGHTS, layout.MOST_TOKENS);
    [this.kinds, this.flags, this.contexts] = [layout.KINDS, layout.FLAGS, layout.CONTEXTS].map(bytesAt);
    [this.starts, this.ends, this.offsets] = [layout.STARTS, layout.ENDS, layout.OFFSETS].map(integersAt);
    [this.hashes, this.ids, this.bigramKeys] = [layout.HASHES, layout.IDS, layout.BIGRAM_KEYS].map(integersAt);
  }
}
