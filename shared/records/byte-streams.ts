import { LIMITS } from "../limits.ts";

export type ByteStream = AsyncIterable<Uint8Array>;

/** A file that can be read from any point, as a pipe cannot. `end` is not included. */
export interface Seekable {
  readonly size: number;
  read(start: number, end: number): ByteStream;
}

export const CHUNK_BYTES = 256 * 1024;
/** How much of a file's start is looked at to tell its layout. */
export const HEAD_BYTES = 64 * 1024;

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export const joined = (pieces: readonly Uint8Array[]): Buffer =>
  pieces.length === 1 ? asBuffer(pieces[0]) : Buffer.concat(pieces);

/** Reads a stream until `isEnough` or its end. `from(n)` goes on from its nth byte; `close` gives it up. */
export async function peek(
  source: ByteStream,
  isEnough: (latest: Buffer, length: number) => boolean,
): Promise<{ head: Buffer; isWhole: boolean; from(offset: number): ByteStream; close(): Promise<unknown> }> {
  const iterator = source[Symbol.asyncIterator]();
  const pieces: Uint8Array[] = [];
  let isWhole = false;
  for (let length = 0; !isWhole; ) {
    const { value, done } = await iterator.next();
    isWhole = Boolean(done);
    if (done) break;
    pieces.push(value);
    length += value.length;
    if (isEnough(asBuffer(value), length)) break;
  }
  const head = joined(pieces);
  const close = async (): Promise<unknown> => iterator.return?.();
  async function* from(offset: number): ByteStream {
    try {
      yield head.subarray(offset);
      if (!isWhole) yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await close();
    }
  }
  return { head, isWhole, from, close };
}

/** Pieces of at least CHUNK_BYTES. With `patience`, bytes that have waited that many milliseconds go on as they are. */
export async function* gathered(source: ByteStream, patience?: number): AsyncGenerator<Uint8Array> {
  const iterator = source[Symbol.asyncIterator]();
  let next: Promise<IteratorResult<Uint8Array>> | undefined;
  try {
    for (let isDone = false; !isDone; ) {
      const pieces: Uint8Array[] = [];
      let deadline: Promise<void> | undefined;
      for (let length = 0; length < CHUNK_BYTES; ) {
        next ??= iterator.next();
        const step = await (deadline ? Promise.race([next, deadline]) : next);
        if (!step) break;
        [next, isDone] = [undefined, Boolean(step.done)];
        if (isDone) break;
        pieces.push(step.value);
        length += step.value.length;
        if (patience) deadline ??= new Promise((done) => setTimeout(done, patience).unref());
      }
      yield joined(pieces);
    }
  } finally {
    // A quiet pipe would never finish the read that is under way.
    const closed = iterator.return?.();
    if (!next) await closed;
  }
}

/** The lines of UTF-8 that each piece completes. One past the limit is cut short, and is still too long. */
export async function* linesOf(source: ByteStream, limit: number = LIMITS.recordBytes): AsyncGenerator<string[]> {
  let [unfinished, length]: [Buffer[], number] = [[], 0];
  for await (const piece of source) {
    const bytes = asBuffer(piece);
    const end = bytes.lastIndexOf("\n") + 1;
    if (end > 0) {
      yield joined([...unfinished, bytes.subarray(0, end)])
        .toString()
        .split(/\r?\n/)
        .slice(0, -1);
      [unfinished, length] = [[], 0];
    }
    if (length <= limit) unfinished.push(bytes.subarray(end));
    length += bytes.length - end;
  }
  if (length > 0) yield [joined(unfinished).toString()];
}
