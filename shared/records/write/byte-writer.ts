import { PAGE_BYTES, writeKernels } from "../../kernels/instantiate.ts";
import { FRAGMENT_BYTES, FRAGMENTS, SOURCE, VALUES } from "../../kernels/write/layout.ts";
import { needsEscape } from "../formula.ts";

export interface WriteOptions {
  /** Leave out the apostrophe that keeps a spreadsheet from running a cell as a formula. */
  readonly verbatim?: boolean;
}

/** More than the kernels write for a fragment, or past the end of a text. */
const SLACK = 512;
/** A control character takes this many bytes in JSON. */
const MOST_GROWTH = 6;
const EIGHT_DIGITS = 100_000_000;

const encoder = new TextEncoder();

/** Builds output as bytes, since a string for each cell would take longer than scoring. */
export class ByteWriter {
  private readonly memory = new WebAssembly.Memory({ initial: Math.ceil((SOURCE + SLACK) / PAGE_BYTES) });
  private readonly kernels = writeKernels(this.memory);
  private bytes = new Uint8Array(this.memory.buffer);
  private integers = new Int32Array(this.memory.buffer);
  private staged?: Buffer;
  private escapesFormulas = true;
  private start = SOURCE;
  private at = SOURCE;
  private freeFragment = FRAGMENTS;

  /**
   * Starts another output. A job keeps one writer for all its chunks, since fresh memory is slow.
   * Text from `staged` is written faster, as it is copied to the kernels all at once.
   */
  begin({ verbatim }: WriteOptions = {}, staged?: Buffer): this {
    this.escapesFormulas = !verbatim;
    this.staged = staged;
    this.freeFragment = FRAGMENTS;
    this.start = this.at = SOURCE + (staged?.length ?? 0);
    this.reserve(0);
    if (staged) this.bytes.set(staged, SOURCE);
    return this;
  }

  finish(): Uint8Array {
    const output = Buffer.allocUnsafeSlow(this.at - this.start);
    output.set(this.bytes.subarray(this.start, this.at));
    return output;
  }

  /** Keeps short, constant texts, and returns the number of the first. The rest follow it. */
  keep(...texts: string[]): number {
    const first = (this.freeFragment - FRAGMENTS) / FRAGMENT_BYTES;
    for (const text of texts) {
      const room = this.bytes.subarray(this.freeFragment, this.freeFragment + FRAGMENT_BYTES);
      room[0] = encoder.encodeInto(text, room.subarray(1)).written;
      this.freeFragment += FRAGMENT_BYTES;
    }
    return first;
  }

  kept(text: number): void {
    this.reserve(0);
    this.at = this.kernels.fragment(this.at, addressOf(text));
  }

  byte(byte: number): void {
    this.reserve(0);
    this.bytes[this.at++] = byte;
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    this.at += encoder.encodeInto(text, this.bytes.subarray(this.at)).written;
  }

  integer(value: number): void {
    this.reserve(0);
    const high = (value / EIGHT_DIGITS) | 0;
    this.at = this.kernels.integer(this.at, high, (value - high * EIGHT_DIGITS) | 0);
  }

  /** A kept text, and then numbers from -1 to 1, given in millionths, with kept separators between them and a kept ending. */
  numbers(opening: number, values: Int32Array, separators: number, ending: number): void {
    this.reserve(FRAGMENT_BYTES * (values.length + 1));
    for (let index = 0; index < values.length; index++) this.integers[VALUES / 4 + index] = values[index];
    this.at = this.kernels.numbers(
      this.at,
      addressOf(opening),
      addressOf(separators),
      addressOf(ending),
      VALUES,
      values.length,
    );
  }

  /** Valid UTF-8, as a JSON string. */
  jsonString(source: Buffer, start: number, end: number): void {
    const from = this.place(source, start, end);
    this.at = this.kernels.jsonString(this.at, from, from + end - start);
  }

  cell(isCsv: boolean, source: Buffer, start: number, end: number): void {
    const from = this.place(source, start, end);
    const isEscaped = +(this.escapesFormulas && needsEscape(source, start, end));
    this.at = (isCsv ? this.kernels.csvCell : this.kernels.tsvCell)(this.at, from, from + end - start, isEscaped);
  }

  /** Where the kernels can read a text. One that is not staged goes beyond all that it can grow to. */
  private place(source: Buffer, start: number, end: number): number {
    const room = MOST_GROWTH * (end - start) + SLACK;
    this.reserve(room + end - start);
    if (source === this.staged) return SOURCE + start;
    const { bytes } = this;
    const from = this.at + room;
    // Making a view takes longer than copying a short cell.
    if (end - start > 24) bytes.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), from);
    else for (let at = start; at < end; at++) bytes[from + at - start] = source[at];
    return from;
  }

  private reserve(count: number): void {
    if (this.at + count + SLACK <= this.bytes.length) return;
    this.memory.grow(Math.ceil((this.at + count + SLACK) / PAGE_BYTES));
    this.bytes = new Uint8Array(this.memory.buffer);
    this.integers = new Int32Array(this.memory.buffer);
  }
}

const addressOf = (text: number): number => FRAGMENTS + FRAGMENT_BYTES * text;
