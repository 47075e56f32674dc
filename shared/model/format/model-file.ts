import xxhash, { type XXHashAPI } from "xxhash-wasm";
import { InputError } from "../../errors.ts";

// docs/model-file.md describes the format.
const SIGNATURE = new TextEncoder().encode("\x89UNDERTONE\n");
export const FORMAT_VERSION = 2;
const VERSION_AT = 12;
const CHECKSUM_AT = 16;
const HEADER_LENGTH_AT = 24;
const HEADER_AT = 28;
const ALIGNMENT = 64;

const ARRAY_TYPES = { Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Float32Array };
type StoredArray = InstanceType<(typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES]>;

/** Stands in the header for an array. `offset` counts from the end of the padded header. */
interface ArrayReference {
  readonly array: keyof typeof ARRAY_TYPES;
  readonly offset: number;
  readonly length: number;
}

export type FileKind = "sentiment" | "tagger" | "parser";

/** A header, with its arrays in their places. Nothing in it has been checked. */
export type Header = Readonly<Record<string, unknown>>;

const aligned = (offset: number): number => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;

/** Stores JSON values and typed arrays, nested in any way. */
export async function encodeFile(kind: FileKind, data: object): Promise<Uint8Array> {
  const arrays: [offset: number, bytes: Uint8Array][] = [];
  let size = 0;
  const json = JSON.stringify({ kind, version: FORMAT_VERSION, ...data }, (_key, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const offset = size;
    arrays.push([offset, new Uint8Array(value.buffer, value.byteOffset, value.byteLength)]);
    size = aligned(offset + value.byteLength);
    return { array: value.constructor.name, offset, length: (value as StoredArray).length };
  });
  const header = new TextEncoder().encode(json);
  const arraysAt = aligned(HEADER_AT + header.length);
  const file = new Uint8Array(arraysAt + size);
  const view = new DataView(file.buffer);
  file.set(SIGNATURE);
  view.setUint32(VERSION_AT, FORMAT_VERSION, true);
  view.setUint32(HEADER_LENGTH_AT, header.length, true);
  file.set(header, HEADER_AT);
  for (const [offset, bytes] of arrays) file.set(bytes, arraysAt + offset);
  view.setBigUint64(CHECKSUM_AT, checksumOf(file, await hasher), true);
  return file;
}

/** The format version of a whole file that this release can read. It throws for any other, calling it `name`. */
export const verifyFile = async (file: Uint8Array, name: string): Promise<number> => (await verifier())(file, name);

/** The same, for a caller that cannot wait when the time comes. */
export async function verifier(): Promise<(file: Uint8Array, name: string) => number> {
  const ready = await hasher;
  return (file, name) => verify(file, name, ready);
}

function verify(file: Uint8Array, name: string, ready: XXHashAPI): number {
  if (!SIGNATURE.every((byte, index) => file[index] === byte)) {
    throw new InputError(`${name} is not an Undertone model. Give a file made by "undertone train", or "default".`);
  }
  const view = viewOf(file);
  const version = file.length >= HEADER_AT ? view.getUint32(VERSION_AT, true) : 0;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${name} has model format ${version}, and this release reads up to ${FORMAT_VERSION}. Upgrade Undertone.`,
    );
  }
  if (version === 0 || view.getBigUint64(CHECKSUM_AT, true) !== checksumOf(file, ready)) {
    throw new InputError(`${name} is damaged or cut short: its checksum is wrong. Copy or train it again.`);
  }
  return version;
}

/** Reads a verified file. The arrays are views of its bytes, so nothing but the short header is parsed. */
export function decodeFile(bytes: Uint8Array, name: string): { checksum: string; header: Header } {
  const file = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  const view = viewOf(file);
  const headerEnd = HEADER_AT + view.getUint32(HEADER_LENGTH_AT, true);
  const arraysAt = file.byteOffset + aligned(headerEnd);
  const checksum = view.getBigUint64(CHECKSUM_AT, true).toString(16).padStart(16, "0");
  try {
    const header = JSON.parse(new TextDecoder().decode(file.subarray(HEADER_AT, headerEnd)), (_key, value) => {
      if (typeof value?.array !== "string") return value;
      const { array, offset, length } = value as ArrayReference;
      return new ARRAY_TYPES[array](file.buffer as ArrayBuffer, arraysAt + offset, length);
    });
    return { checksum, header: { ...header } };
  } catch (cause) {
    throw new InputError(`${name} has a header that cannot be read. Copy or train it again.`, { cause });
  }
}

function viewOf(file: Uint8Array): DataView {
  return new DataView(file.buffer, file.byteOffset, file.byteLength);
}

const hasher = xxhash();

/** Fed in pieces that stay in the cache, as the library copies what it is given. */
function checksumOf(file: Uint8Array, ready: XXHashAPI): bigint {
  const piece = 60_000;
  const hash = ready.create64();
  for (let at = HEADER_LENGTH_AT; at < file.length; at += piece) hash.update(file.subarray(at, at + piece));
  return hash.digest();
}
