type Growable = Uint8Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** The array itself if it holds `length` items, else a copy with room to spare. */
export function withCapacity<T extends Growable>(array: T, length: number): T {
  return length <= array.length ? array : resized(array, Math.max(length, array.length * 2));
}

/** A copy that is `length` items long, padded with zeros. */
export function resized<T extends Growable>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array.subarray(0, length));
  return copy;
}
