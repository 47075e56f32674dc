import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError, option, quote } from "../../errors.ts";
import { NEWLINE, RETURN } from "../../kernels/ascii.ts";
import { asBuffer, type ByteStream, gathered, HEAD_BYTES, peek } from "../byte-streams.ts";
import { unwrap } from "../containers/unwrap.ts";
import type { ReadOptions } from "../layout.ts";

export interface Utf8Stream {
  readonly bytes: ByteStream;
  /** Where those bytes start in the source, if they are its own. */
  readonly offset?: number;
}

export const NAME_THE_ENCODING = `Give the file's encoding, such as windows-1252, with ${option("encoding")}.`;

/** Text as UTF-8 with line feeds. A byte order mark settles its encoding, or else a name, or else its first piece. */
export async function toUtf8(
  name: string,
  source: ByteStream,
  { encoding: named, onNote }: ReadOptions,
): Promise<Utf8Stream> {
  const start = await peek(source, (_, length) => length >= 3);
  const marked = getBOMEncoding(start.head);
  const encoding = marked ?? named ?? (await encodingOf(start.head));
  if (encoding !== (named ?? "utf-8"))
    onNote?.(`${name} is read as ${encoding}. To choose, give ${option("encoding")}.`);
  const offset = encoding !== "utf-8" ? undefined : marked ? 3 : 0;
  const bytes = offset === undefined ? decode(start.from(0), encoding) : start.from(offset);
  const { head, from } = await peek(bytes, (latest, length) => length > HEAD_BYTES || latest.includes(NEWLINE));
  // The first line ending tells, since a file with bare returns may still have line feeds inside its cells.
  const hasBareReturns = /^[^\r\n]*\r+[^\r\n]/.test(head.toString("latin1", 0, HEAD_BYTES));
  return hasBareReturns ? { bytes: withLineFeeds(from(0)) } : { bytes: from(0), offset };
}

const SAMPLE_BYTES = 256;

/** chardet is slow, so it gets only the words that are not ASCII. It cannot tell Latin code pages apart by so few. */
async function encodingOf(head: Buffer): Promise<string> {
  let sample = "";
  for (const [word] of head.toString("latin1").matchAll(/[\x80-\xff][!-\xff]*/g)) {
    sample += sample === "" ? word : ` ${word}`;
    if (sample.length > SAMPLE_BYTES) break;
  }
  const guesses = (await import("chardet")).analyse(Buffer.from(sample.slice(0, SAMPLE_BYTES), "latin1"));
  if (guesses.some(({ name }) => name === "UTF-8")) return "utf-8";
  const [{ name, confidence }] = guesses;
  return confidence > 25 && /JIS|EUC|GB|Big5|KOI|125[1356]|8859-[5-8]/.test(name) ? name : "windows-1252";
}

async function* decode(source: ByteStream, encoding: string): ByteStream {
  // Node's own TextDecoder misreads Windows-1252 in several releases.
  const { normalizeEncoding, TextDecoder } = await import("@exodus/bytes/encoding.js");
  if (!normalizeEncoding(encoding)) {
    throw new InputError(`${quote(encoding)} is not an encoding. Give a name such as windows-1252 or utf-16le.`);
  }
  const decoder = new TextDecoder(encoding);
  for await (const piece of source) yield Buffer.from(decoder.decode(piece, { stream: true }));
  yield Buffer.from(decoder.decode());
}

async function* withLineFeeds(source: ByteStream): ByteStream {
  let isAfterReturn = false;
  for await (const piece of source) {
    const text = asBuffer(piece).toString("latin1", isAfterReturn && piece[0] === NEWLINE ? 1 : 0);
    if (piece.length > 0) isAfterReturn = piece.at(-1) === RETURN;
    yield Buffer.from(text.replace(/\r\n?/g, "\n"), "latin1");
  }
}

const notText = (name: string): InputError =>
  new InputError(`${name} is not text. Save it as CSV or as text with tabs, in UTF-8.`);

/** Unpacks and decodes a file that is not a corpus, such as a word list. */
export async function openText(name: string, source: ByteStream, options: ReadOptions = {}): Promise<ByteStream> {
  const content = await unwrap(name, source, { rank: () => 0 });
  if ("rows" in content) throw notText(name);
  return (await toUtf8(name, gathered(content.bytes, 1), options)).bytes;
}

export async function textOf(name: string, source: ByteStream): Promise<string> {
  const whole = await peek(source, () => false);
  const { head } = await peek(await openText(name, whole.from(0)), () => false);
  if (head.includes(0) || !isUtf8(head)) throw notText(name);
  return head.toString();
}
