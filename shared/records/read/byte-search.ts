import { FIRST_FREE_BYTE, PAGE_BYTES, type ReadKernels, readKernels } from "../../kernels/instantiate.ts";
import { withCapacity } from "../../tables/grow.ts";

/** More than the kernels read past an end. */
const SLACK = 64;
/** Places are listed for this many bytes at a time. */
const WINDOW = 32_768;
const PLACES = FIRST_FREE_BYTE;
const STAGE = PLACES + 4 * WINDOW + SLACK;

/** Room for any usual chunk. Growing detaches a buffer, after which V8 checks for that at every use of any typed array. */
const USUAL_BYTES = 2 ** 21;

const memory = new WebAssembly.Memory({ initial: Math.ceil((STAGE + USUAL_BYTES) / PAGE_BYTES) });
let room = new Uint8Array(memory.buffer);
let staged: Uint8Array | undefined;

export const search: ReadKernels = readKernels(memory);

/** Copies a chunk to the kernels all at once, which spares `addressOf` a copy of each part. It must not change after. */
export function stage(bytes: Uint8Array): void {
  copy(bytes, STAGE);
  staged = bytes;
}

/** Where a sign of an escape may come next, or else the length. */
export function signFrom(bytes: Uint8Array, from: number): number {
  if (bytes !== staged) stage(bytes);
  return search.signFrom(STAGE + from, STAGE + bytes.length) - STAGE;
}

/** Every place at which a byte comes, and then the length. */
export function placesOf(bytes: Uint8Array, byte: number): Int32Array {
  let places = new Int32Array(1 + (bytes.length >> 6));
  let count = 0;
  for (let start = 0; start < bytes.length; start += WINDOW) {
    const end = Math.min(start + WINDOW, bytes.length);
    const from = addressOf(bytes, start, end);
    const found = search.listPlaces(from, from + end - start, byte, start - from, PLACES);
    places = withCapacity(places, count + found + 1);
    places.set(new Int32Array(room.buffer, PLACES, found), count);
    count += found;
  }
  places[count] = bytes.length;
  return places.subarray(0, count + 1);
}

/** Finds one byte again and again, near the last find. Each call of `indexOf` would take as long as reading a row. */
export class Finder {
  readonly places: Int32Array;
  private index = 0;

  /** They come from `placesOf`. */
  constructor(places: Int32Array) {
    this.places = places;
  }

  /** The first place at or after `start`, or else the length. */
  from(start: number): number {
    const { places } = this;
    let { index } = this;
    while (index > 0 && places[index - 1] >= start) index--;
    while (places[index] < start && index + 1 < places.length) index++;
    this.index = index;
    return places[index];
  }
}

/** Where the kernels can read a span, until the next call. */
export function addressOf(bytes: Uint8Array, start: number, end: number): number {
  if (bytes === staged) return STAGE + start;
  return copy(bytes.subarray(start, end), STAGE + (staged?.length ?? 0));
}

function copy(bytes: Uint8Array, address: number): number {
  const lacking = address + bytes.length + SLACK - room.length;
  if (lacking > 0) {
    memory.grow(Math.ceil(lacking / PAGE_BYTES));
    room = new Uint8Array(memory.buffer);
  }
  room.set(bytes, address);
  return address;
}
