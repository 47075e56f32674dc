import { LIMITS } from "../../limits.ts";
import { asBuffer, type ByteStream, CHUNK_BYTES } from "../byte-streams.ts";
import type { Dialect } from "../layout.ts";
import { RowScanner, rowEndOf } from "./row-scanner.ts";

/** How much of a file lies before some point in it. */
export interface Position {
  readonly lines: number;
  readonly records: number;
}

export const START: Position = { lines: 0, records: 0 };

/** Whole rows of a file, which can be read without the rest. Nothing else lies in its arrays' buffers. */
export interface Chunk {
  readonly bytes: Uint8Array;
  readonly before: Position;
  readonly after: Position;
  readonly lineEnds: Int32Array;
}

/**
 * Cuts a stream between rows, into chunks of about `size` bytes. A line past the record limit is passed on
 * cut short, but still too long, so that the reader refuses it and memory stays bounded.
 */
export async function* cutIntoChunks(
  source: ByteStream,
  dialect: Dialect,
  start: Position = START,
  size = CHUNK_BYTES,
): AsyncGenerator<Chunk> {
  let before = start;
  let pieces: Uint8Array[] = [];
  let length = 0;
  let wanted = size;

  function* cut(isWhole: boolean): Generator<Chunk> {
    const bytes = Buffer.allocUnsafeSlow(length);
    for (let index = 0, at = 0; index < pieces.length; at += pieces[index++].length) bytes.set(pieces[index], at);
    const rows = new RowScanner(dialect, bytes, isWhole, before.lines);
    const records = before.records + countRows(rows);
    const chunk = {
      bytes: bytes.subarray(0, rows.position),
      before,
      after: { lines: rows.lines, records },
      lineEnds: rows.lineEnds.places,
    };
    pieces = [new Uint8Array(bytes.subarray(rows.position))];
    length = pieces[0].length;
    // Doubling keeps a very long row from being scanned again for every piece.
    wanted = length < CHUNK_BYTES ? size : Math.max(size, 2 * length);
    before = chunk.after;
    if (chunk.bytes.length > 0) yield chunk;
  }

  for await (const piece of withLinesCutShort(source, rowEndOf(dialect))) {
    pieces.push(piece);
    length += piece.length;
    if (length >= wanted) yield* cut(false);
  }
  yield* cut(true);
}

/** Apart, so that V8 compiles it once and not for each stream. */
function countRows(rows: RowScanner): number {
  let count = 0;
  while (rows.next()) count++;
  return count;
}

async function* withLinesCutShort(source: ByteStream, rowEnd: number): ByteStream {
  let lineLength = 0;
  for await (const piece of source) {
    const bytes = asBuffer(piece);
    const lastBreak = bytes.lastIndexOf(rowEnd);
    if (lineLength <= LIMITS.recordBytes + 1) yield bytes;
    else if (lastBreak >= 0) yield bytes.subarray(bytes.indexOf(rowEnd));
    lineLength = lastBreak >= 0 ? bytes.length - lastBreak - 1 : lineLength + bytes.length;
  }
}
