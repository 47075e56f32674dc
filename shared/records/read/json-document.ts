import { InputError } from "../../errors.ts";
import { BACKSLASH, BLANK, COMMA, NEWLINE, QUOTE, SEMICOLON } from "../../kernels/ascii.ts";
import type { ByteStream } from "../byte-streams.ts";
import { addressOf, search } from "./byte-search.ts";

const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, COLON] = Buffer.from("[]{}:");

/**
 * Puts each member of a top-level array, or each top-level object, on a line of its own, by changing only the bytes
 * between values. JSON.parse does the parsing later, so memory stays flat and a bad member is one bad record.
 * A lost bracket or quote leaves it unknown where members end, and stops the reading.
 */
export async function* withValuesOnLines(name: string, source: ByteStream): ByteStream {
  const splitter = new ValueSplitter(name);
  for await (const piece of source) yield splitter.split(Buffer.from(piece));
  yield Buffer.from(splitter.end());
}

class ValueSplitter {
  private readonly name: string;
  private readonly open: number[] = [];
  /** The last byte outside a string that is not blank. */
  private last = 0;
  private isInString = false;
  private isEscaped = false;
  private line = 1;
  private records = 0;

  constructor(name: string) {
    this.name = name;
  }

  /** A file that is cut off shows a bad record. An open list may have taken in any number of them. */
  end(): string {
    if (this.open[0] === OPEN_LIST && (this.open[1] === OPEN_LIST || this.last === CLOSE_LIST)) this.refuse();
    return this.isBetweenMembers ? "\n[" : "";
  }

  private get isBetweenMembers(): boolean {
    return this.open.length === 1 && this.open[0] === OPEN_LIST && !this.isInString;
  }

  split(bytes: Buffer): Buffer {
    const { open } = this;
    const out: Buffer[] = [];
    let copied = 0;
    const address = addressOf(bytes, 0, bytes.length);
    for (let at = 0; at < bytes.length; at++) {
      if (this.isInString && !this.isEscaped) at = search.plainEnd(address + at, address + bytes.length) - address;
      if (at === bytes.length) break;
      const byte = bytes[at];
      if (byte < BLANK) {
        if (byte === NEWLINE) this.line++;
        bytes[at] = BLANK;
      } else if (this.isInString) {
        this.isInString = this.isEscaped || byte !== QUOTE;
        this.isEscaped = !this.isEscaped && byte === BACKSLASH;
      } else if (byte !== BLANK) {
        const wasOutside = open.length === 0 || this.isBetweenMembers;
        this.follow(byte);
        const isSeparator = byte === COMMA || byte === SEMICOLON || byte === CLOSE_LIST;
        if (wasOutside && (isSeparator || (byte === OPEN_LIST && open.length === 1))) {
          bytes[at] = NEWLINE;
          this.records += Number(byte === COMMA);
        } else if (byte === CLOSE_OBJECT && open.length === 0) {
          out.push(bytes.subarray(copied, at + 1), Buffer.of(NEWLINE));
          copied = at + 1;
        }
      }
    }
    return copied === 0 ? bytes : Buffer.concat([...out, bytes.subarray(copied)]);
  }

  private follow(byte: number): void {
    const { open, last } = this;
    const inside = open.length > 0 ? open[open.length - 1] : undefined;
    // Each closing bracket is two on from its opening one.
    const isClosing = byte === CLOSE_LIST || byte === CLOSE_OBJECT;
    const isAfterValue = last === QUOTE || last === CLOSE_OBJECT || last === CLOSE_LIST;
    let isSound = !isAfterValue || inside === undefined || byte === COMMA;
    if (inside === undefined && byte !== OPEN_LIST && byte !== OPEN_OBJECT)
      isSound = byte === COMMA || byte === SEMICOLON;
    else if (isClosing) isSound = open.pop() === byte - 2;
    else if (byte === COLON) isSound = inside === OPEN_OBJECT;
    else if (byte === QUOTE) this.isInString = true;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      isSound &&= inside !== OPEN_OBJECT || last === COLON;
      open.push(byte);
    }
    this.last = byte;
    if (!isSound) this.refuse();
  }

  private refuse(): never {
    const record = this.records > 0 ? `, record ${this.records + 1}` : "";
    throw new InputError(
      `${this.name}, line ${this.line}${record}: The JSON lacks a bracket, a quote or a comma here or just before, ` +
        "or is Python's print of a list. Mend it, or write it with json.dump.",
    );
  }
}
