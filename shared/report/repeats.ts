import { InputError, option } from "../errors.ts";
import type { Layout } from "../records/layout.ts";
import type { Chunk } from "../records/read/chunks.ts";
import { RecordReader } from "../records/read/record-reader.ts";
import { textKeyOf } from "../records/read/text-key.ts";

/** A key for each of a chunk's records, notices too; NaN where there is no text to repeat. */
export function textKeysOf(chunk: Chunk, layout: Layout): Float64Array {
  const keys = new Float64Array(chunk.after.records - chunk.before.records).fill(Number.NaN);
  for (const record = new RecordReader(layout, chunk); record.next(); ) {
    if (!record.error && record.textEnd > record.textStart)
      keys[record.number - chunk.before.records - 1] = textKeyOf(record);
  }
  return keys;
}

const BITS = 2 ** 29;
const PROBES = 7;
/** By then (1 − e^(−PROBES × MOST_TEXTS / BITS))^PROBES, or 0.6%, of new texts are taken for repeats. */
const MOST_TEXTS = 50_000_000;

/** Remembers texts in a Bloom filter of 64 MB. All of a report's texts must pass through one, in order. */
export class SeenTexts {
  private readonly bits = new Uint8Array(BITS / 8);
  private size = 0;

  /** For each key, 1 if it came before. */
  markRepeats(keys: Float64Array): Uint8Array {
    const marks = Uint8Array.from(keys, (key) => Number(!Number.isNaN(key) && !this.add(key)));
    if (this.size <= MOST_TEXTS) return marks;
    throw new InputError(
      `Repeats cannot be told among more than ${MOST_TEXTS} texts. Split the input, or leave out ${option("distinct")}.`,
    );
  }

  /** Returns whether the key is new. */
  private add(key: number): boolean {
    const step = (key / BITS) | 1;
    let isNew = false;
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = ((key | 0) + probe * step) & (BITS - 1);
      isNew ||= (this.bits[bit >> 3] & (1 << (bit & 7))) === 0;
      this.bits[bit >> 3] |= 1 << (bit & 7);
    }
    this.size += Number(isNew);
    return isNew;
  }
}
