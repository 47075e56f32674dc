import { FIRST_FREE_BYTE, PAGE_BYTES, type ReadKernels, readKernels } from "../../kernels/instantiate.ts";

/** More than the kernels read past an end. */
const SLACK = 32;

const memory = new WebAssembly.Memory({ initial: 2 });
let room = new Uint8Array(memory.buffer);
let staged: Uint8Array | undefined;

export const search: ReadKernels = readKernels(memory);

/** Copies a chunk to the kernels all at once, which spares `addressOf` a copy of each part. It must not change after. */
export function stage(bytes: Uint8Array): void {
  copy(bytes, FIRST_FREE_BYTE);
  staged = bytes;
}

/** Where a character may come next, by its first and last bytes, or else the length. Buffer's `indexOf` stops at every letter that shares the first. */
export function mayComeAt(bytes: Uint8Array, character: Uint8Array, from: number): number {
  if (bytes !== staged) stage(bytes);
  const last = character.length - 1;
  return (
    search.pairFrom(FIRST_FREE_BYTE + from, FIRST_FREE_BYTE + bytes.length, character[0], character[last], last) -
    FIRST_FREE_BYTE
  );
}

/** Where the kernels can read a span, until the next call. */
export function addressOf(bytes: Uint8Array, start: number, end: number): number {
  if (bytes === staged) return FIRST_FREE_BYTE + start;
  return copy(bytes.subarray(start, end), FIRST_FREE_BYTE + (staged?.length ?? 0));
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
