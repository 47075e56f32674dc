import { pipeline, Readable, type Transform } from "node:stream";
import type { ZlibOptions } from "node:zlib";
import { InputError, isInputError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { type ByteStream, CHUNK_BYTES, peek, type Seekable } from "../byte-streams.ts";

const BLOCK_BYTES = 8 * 2 ** 20;

/** Carries the source's own error through a library: a connection that drops says nothing against the file. */
class FailedRead extends Error {}

export async function* marked(read: () => ByteStream): ByteStream {
  try {
    yield* read();
  } catch (cause) {
    throw new FailedRead("", { cause });
  }
}

/** Whatever else a library throws is the file's fault. */
export function blaming(name: string, fault: string, error: unknown): never {
  if (error instanceof FailedRead) throw error.cause;
  throw isInputError(error)
    ? error
    : new InputError(`${name} ${fault} (${(error as Error).message})`, { cause: error });
}

export async function* blamingAll<T>(name: string, fault: string, items: AsyncIterable<T>): AsyncIterable<T> {
  try {
    yield* items;
  } catch (error) {
    blaming(name, fault, error);
  }
}

export function inflated(source: ByteStream, create: (options: ZlibOptions) => Transform): ByteStream {
  return pipeline(Readable.from(source, { highWaterMark: 2 }), create({ chunkSize: CHUNK_BYTES }), () => {});
}

export function requireRoom(name: string, what: string, bytes: number, remedy: string): void {
  if (bytes > LIMITS.wholeFileBytes)
    throw new InputError(`${name} has ${what} past the limit of ${LIMITS.wholeFileBytes} bytes. ${remedy}`);
}

/** Zip and Parquet keep their index at the end, so they cannot be read as a stream. */
export async function heldInMemory(name: string, source: ByteStream): Promise<Seekable> {
  const { head, close } = await peek(source, (_, length) => length > LIMITS.wholeFileBytes);
  await close();
  requireRoom(name, "piped or packed data", head.length, "Give it as a file, unpacked.");
  async function* read(start: number, end: number): ByteStream {
    for (let at = start; at < Math.min(end, head.length); at += CHUNK_BYTES)
      yield head.subarray(at, Math.min(at + CHUNK_BYTES, end));
  }
  return { size: head.length, read };
}

/** Reads ranges whole. Small ones share a read, as each read of a bucket is a request. */
export function rangeReader(name: string, file: Seekable): (start: number, end?: number) => Promise<ArrayBuffer> {
  async function read(start: number, end: number): Promise<ArrayBuffer> {
    requireRoom(name, "a column or index", end - start, "Write it again with smaller row groups.");
    const bytes = new Uint8Array(end - start);
    let length = 0;
    for await (const piece of marked(() => file.read(start, end))) {
      bytes.set(piece, length);
      length += piece.length;
    }
    if (length < bytes.length) throw new InputError(`${name} was cut short while it was read. Try again.`);
    return bytes.buffer;
  }
  let block: { start: number; bytes: Promise<ArrayBuffer> } | undefined;
  return async (start, end = file.size) => {
    // A damaged index may name any range. One outside the file is empty, and the library then refuses the file.
    if (!(start >= 0 && start < Math.min(end, file.size))) return new ArrayBuffer(0);
    if (end - start > BLOCK_BYTES / 4) return read(start, Math.min(end, file.size));
    if (!block || start < block.start || end > block.start + BLOCK_BYTES)
      block = { start, bytes: read(start, Math.min(start + BLOCK_BYTES, file.size)) };
    const { start: offset, bytes } = block;
    return (await bytes).slice(start - offset, end - offset);
  };
}

/** Gathers rows until they hold about CHUNK_BYTES of text, which may be far more than they took in the file. */
export async function* inBatches<T, Cell extends { length: number }>(
  runs: AsyncIterable<T>,
  rowsOf: (run: T) => Iterable<Cell[]>,
): AsyncIterable<Cell[][]> {
  for await (const run of runs) {
    let [batch, length]: [Cell[][], number] = [[], 0];
    for (const row of rowsOf(run)) {
      batch.push(row);
      for (const cell of row) length += cell.length + 1;
      if (length < CHUNK_BYTES) continue;
      yield batch;
      [batch, length] = [[], 0];
    }
    if (batch.length > 0) yield batch;
  }
}
