import { PAGE_BYTES, writeKernels } from "../../kernels/instantiate.ts";
import { FRAGMENT_BYTES, FRAGMENTS, SOURCE, VALUES } from "../../kernels/write/layout.ts";
import { needsEscape } from "../formula.ts";
import type { WriteOptions } from "./output-plan.ts";

/** More than the kernels write for numbers, or past the end of a text. */
const SLACK = 512;
/** A control character takes this many bytes in JSON. */
const MOST_GROWTH = 6;
const EIGHT_DIGITS = 100_000_000;

const memory = new WebAssembly.Memory({ initial: 64 });
const kernels = writeKernels(memory);
const encoder = new TextEncoder();

/**
 * Builds output as bytes, since a string for each cell would take longer than scoring.
 * All writers share the kernels' memory, so each must finish before the next is made.
 */
export class ByteWriter {
  private bytes = new Uint8Array(memory.buffer);
  private integers = new Int32Array(memory.buffer);
  private readonly staged?: Buffer;
  private readonly escapesFormulas: boolean;
  private readonly start: number;
  private at: number;
  private freeFragment = FRAGMENTS;

  /** Text from `staged` is written faster, as it is copied to the kernels all at once. */
  constructor(staged?: Buffer, { verbatim }: WriteOptions = {}) {
    this.escapesFormulas = !verbatim;
    this.staged = staged;
    this.start = this.at = SOURCE + (staged?.length ?? 0);
    this.reserve(0);
    if (staged) this.bytes.set(staged, SOURCE);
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
      room[FRAGMENT_BYTES - 1] = encoder.encodeInto(text, room).written;
      this.freeFragment += FRAGMENT_BYTES;
    }
    return first;
  }

  kept(text: number): void {
    this.reserve(0);
    this.at = kernels.fragment(this.at, addressOf(text));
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
    this.at = kernels.integer(this.at, high, (value - high * EIGHT_DIGITS) | 0);
  }

  /** A kept text, and then numbers from -1 to 1, given in millionths, each followed by the next kept separator. */
  numbers(opening: number, values: Int32Array, separators: number): void {
    this.reserve(0);
    for (let index = 0; index < values.length; index++) this.integers[VALUES / 4 + index] = values[index];
    this.at = kernels.numbers(this.at, addressOf(opening), addressOf(separators), VALUES, values.length);
  }

  /** Valid UTF-8, as a JSON string. */
  jsonString(source: Buffer, start: number, end: number): void {
    const from = this.place(source, start, end);
    this.at = kernels.jsonString(this.at, from, from + end - start);
  }

  cell(isCsv: boolean, source: Buffer, start: number, end: number): void {
    const from = this.place(source, start, end);
    const isEscaped = +(this.escapesFormulas && needsEscape(source, start, end));
    this.at = (isCsv ? kernels.csvCell : kernels.tsvCell)(this.at, from, from + end - start, isEscaped);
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
    memory.grow(Math.ceil((this.at + count + SLACK) / PAGE_BYTES));
    this.bytes = new Uint8Array(memory.buffer);
    this.integers = new Int32Array(memory.buffer);
  }
}

const addressOf = (text: number): number => FRAGMENTS + FRAGMENT_BYTES * text;
