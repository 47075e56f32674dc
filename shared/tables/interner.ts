import { withCapacity } from "./grow.ts";
import { combine } from "./hash.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A slot is a string's hash, its id plus one or 0 where free, and its head. */
const SLOT = 4;
/** A head is this many of a string's first bytes, and then its length, so that most strings are compared in the slot. */
const HEAD_BYTES = 7;
const MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1);

/** Numbers byte strings from 0, in order of first sight. Bytes are compared, so equal hashes never merge two. */
export class Interner {
  size = 0;
  hashes = new Int32Array(256);
  /** String `id` is `bytes[offsets[id]]` up to `bytes[offsets[id + 1]]`. */
  offsets = new Int32Array(257);
  bytes = new Uint8Array(2048);
  /** Kept only so that the reads are not optimised away. */
  touched = 0;
  private slots = new Int32Array(1024 * SLOT);

  /** Brings the slots of the first hashes into the cache together, so that their misses overlap. */
  touch(hashes: Int32Array, count: number): void {
    const { slots } = this;
    let touched = 0;
    for (let at = 0; at < count; at++) touched |= slots[combine(0, hashes[at]) & (slots.length - SLOT)];
    this.touched = touched;
  }

  intern(hash: number, source: Uint8Array, start: number, end: number): number {
    const { slots } = this;
    const kept = Math.min(end - start, HEAD_BYTES);
    const low = fourBytesAt(source, start) & MASKS[kept];
    const high = (fourBytesAt(source, start + 4) & MASKS[Math.max(kept - 4, 0)]) | (Math.min(end - start, 8) << 24);
    const mask = slots.length - SLOT;
    let slot = combine(0, hash) & mask;
    for (let id = slots[slot + 1] - 1; id >= 0; id = slots[slot + 1] - 1) {
      const isAlike = ((slots[slot] ^ hash) | (slots[slot + 2] ^ low) | (slots[slot + 3] ^ high)) === 0;
      if (isAlike && (end - start <= HEAD_BYTES || this.hasTail(id, source, start, end))) return id;
      slot = (slot + SLOT) & mask;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.size + 1;
    slots[slot + 2] = low;
    slots[slot + 3] = high;
    return this.append(hash, source, start, end);
  }

  clear(): void {
    this.slots.fill(0);
    this.size = 0;
  }

  text(id: number): string {
    return decoder.decode(this.bytes.subarray(this.offsets[id], this.offsets[id + 1]));
  }

  private hasTail(id: number, source: Uint8Array, start: number, end: number): boolean {
    const { bytes } = this;
    const shift = this.offsets[id] - start;
    if (this.offsets[id + 1] !== end + shift) return false;
    for (let at = start + HEAD_BYTES; at < end; at++) if (bytes[at + shift] !== source[at]) return false;
    return true;
  }

  private append(hash: number, source: Uint8Array, start: number, end: number): number {
    const id = this.size++;
    const shift = this.offsets[id] - start;
    this.hashes = withCapacity(this.hashes, id + 1);
    this.offsets = withCapacity(this.offsets, id + 2);
    this.bytes = withCapacity(this.bytes, end + shift);
    this.hashes[id] = hash;
    this.offsets[id + 1] = end + shift;
    for (let at = start; at < end; at++) this.bytes[at + shift] = source[at];
    if (this.size * 2 * SLOT > this.slots.length) this.rehash();
    return id;
  }

  private rehash(): void {
    const [old, slots] = [this.slots, new Int32Array(this.slots.length * 2)];
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 1] === 0) continue;
      let slot = combine(0, old[from]) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + SLOT) & mask;
      for (let part = 0; part < SLOT; part++) slots[slot + part] = old[from + part];
    }
    this.slots = slots;
  }
}

/** What lies past the end of the array reads as zero. */
function fourBytesAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
}
