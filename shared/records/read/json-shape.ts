import { BACKSLASH, BLANK, COMMA, MINUS, QUOTE } from "../../kernels/ascii.ts";
import { addressOf, search } from "./byte-search.ts";
import type { Cells } from "./cells.ts";
import { cellOf, isObject, type JsonObject, parseStrictly } from "./json.ts";

/** A key with its colon, or a value that is neither a list nor an object. */
const KEY_OR_VALUE = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[\w.+-]+/g;
const [ZERO, CLOSE_LIST, CLOSE_OBJECT] = Buffer.from("0]}");
const [NULL, TRUE, FALSE] = ["null", "true", "false"].map((word) => Buffer.from(word));
const NO_MATCH = -1;

/**
 * What the lines that one program wrote have in common: the bytes between their values. A line that has the same ones
 * is read by finding its values, which takes a fraction of the time of decoding, parsing and encoding it again.
 */
export class JsonShape {
  /** An object of this shape, in which each value is a string that gives its number. */
  readonly pattern: JsonObject;
  private readonly gaps: readonly Buffer[];
  /** Of the last line's values, without their quotes. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  /** The values that are not spelt as their cells are, such as a string with an escape. */
  private parsed: string[] | undefined;

  private constructor(pattern: JsonObject, gaps: readonly string[]) {
    this.pattern = pattern;
    this.gaps = gaps.map((gap) => Buffer.from(gap));
    this.starts = new Int32Array(gaps.length);
    this.ends = new Int32Array(gaps.length);
  }

  /** Undefined unless the line is an object of strict JSON. */
  static of(line: string): JsonShape | undefined {
    const values = [...line.matchAll(KEY_OR_VALUE)].filter(([, colon]) => !colon);
    const starts = [0, ...values.map((value) => value.index + value[0].length)];
    const gaps = starts.map((start, at) => line.slice(start, values[at]?.index));
    const pattern = parseStrictly(gaps.reduce((json, gap, at) => `${json}"${at - 1}"${gap}`));
    return isObject(pattern) ? new JsonShape(pattern, gaps) : undefined;
  }

  /** Whether a line is sound JSON of this shape. */
  matches(bytes: Buffer, start: number, end: number): boolean {
    const { gaps } = this;
    const shift = addressOf(bytes, start, end) - start;
    this.parsed = undefined;
    for (let value = 0, at = start; at !== NO_MATCH && startsWith(bytes, at, end, gaps[value]); value++) {
      at += gaps[value].length;
      if (value === gaps.length - 1 || at === end) return value === gaps.length - 1 && at === end;
      at = bytes[at] === QUOTE ? this.string(value, bytes, at, end, shift) : this.bare(value, bytes, at, end);
    }
    return false;
  }

  /** Whether that value of the line that matched is a string, and not an empty one. */
  hasText(value: number, bytes: Buffer): boolean {
    return this.starts[value] < this.ends[value] && bytes[this.starts[value] - 1] === QUOTE;
  }

  /** Makes cells of the values of those numbers; a negative one is empty. Returns them, if they had to be decoded. */
  fill(cells: Cells, values: readonly number[], bytes: Buffer): string[] | undefined {
    const { starts, ends, parsed } = this;
    cells.clear(bytes);
    for (const value of values) cells.push(value < 0 ? 0 : starts[value], value < 0 ? 0 : ends[value]);
    if (!parsed || values.every((value) => value < 0 || parsed[value] === undefined)) return;
    const strings = values.map((value, at) => (value < 0 ? "" : (parsed[value] ?? cells.string(at))));
    cells.setStrings(strings);
    return strings;
  }

  /** These return where the value ends. */
  private string(value: number, bytes: Buffer, start: number, end: number, shift: number): number {
    const plainEnd = search.plainEnd(shift + start + 1, shift + end) - shift;
    let at = plainEnd;
    while (at < end && bytes[at] === BACKSLASH) at = search.plainEnd(shift + at + 2, shift + end) - shift;
    if (at === end || bytes[at] !== QUOTE) return NO_MATCH;
    this.starts[value] = start + 1;
    this.ends[value] = at;
    return at === plainEnd ? at + 1 : this.parse(value, bytes, start, at + 1);
  }

  private bare(value: number, bytes: Buffer, start: number, end: number): number {
    const digits = bytes[start] === MINUS ? start + 1 : start;
    let at = digits;
    while (at < end && (bytes[at] - ZERO) >>> 0 < 10) at++;
    const digitsEnd = at;
    while (at < end && bytes[at] > BLANK && bytes[at] !== COMMA && !isClosing(bytes[at])) at++;
    this.starts[value] = start;
    this.ends[value] = at;
    // An integer keeps its digits, however many they are.
    if (at === digitsEnd && at > digits && (bytes[digits] !== ZERO || at === start + 1)) return at;
    if (spells(bytes, start, at, TRUE) || spells(bytes, start, at, FALSE)) return at;
    if (!spells(bytes, start, at, NULL)) return this.parse(value, bytes, start, at);
    this.ends[value] = start;
    return at;
  }

  private parse(value: number, bytes: Buffer, start: number, end: number): number {
    const parsed = parseStrictly(bytes.toString("utf8", start, end));
    if (parsed === undefined) return NO_MATCH;
    this.parsed ??= [];
    this.parsed[value] = cellOf(parsed);
    return end;
  }
}

const isClosing = (byte: number): boolean => byte === CLOSE_OBJECT || byte === CLOSE_LIST;

const spells = (bytes: Buffer, start: number, end: number, word: Buffer): boolean =>
  end - start === word.length && startsWith(bytes, start, end, word);

function startsWith(bytes: Buffer, start: number, end: number, prefix: Buffer): boolean {
  if (start + prefix.length > end) return false;
  for (let at = 0; at < prefix.length; at++) if (bytes[start + at] !== prefix[at]) return false;
  return true;
}
