import { ZSTDDecoder } from "zstddec/stream";
import { InputError } from "../../errors.ts";
import type { ByteStream } from "../byte-streams.ts";
import { CHUNK_BYTES } from "../byte-streams.ts";

type Libzstd = Record<string, (...values: number[]) => number> & { memory: WebAssembly.Memory };

/** The widest window that a 32-bit libzstd can hold, and its code in a frame's header (RFC 8878, 3.1.1.1.2). */
const WINDOW = { bytes: 1.875 * 2 ** 30, code: 0xa7 };
const DEFAULT_WINDOW_LIMIT = 2 ** 27 + 1;
const WINDOW_TOO_LARGE = -16;

// Only zstddec's build of libzstd is used: its own loop cannot await input, and spins for ever on an error.
const compiled = new Promise<WebAssembly.Module>((resolve, reject) => {
  const _init = ({ module }: WebAssembly.WebAssemblyInstantiatedSource): void => resolve(module);
  Object.assign(new ZSTDDecoder(), { _init }).init().catch(reject);
});

/** Memory follows the output up to the window's size, since pages that are not written to cost nothing. */
export async function* unzstd(name: string, source: ByteStream): ByteStream {
  const decode = await newDecoder();
  let rest: Buffer = Buffer.alloc(0);
  let [isBetweenFrames, room] = [true, Infinity];
  for await (const piece of source) {
    rest = Buffer.concat([rest, piece]);
    // libzstd keeps back a frame's last byte until it has given all of the frame's output.
    while (rest.length > (isBetweenFrames ? 5 : 0)) {
      if (isBetweenFrames) room = narrowWindow(rest) ? WINDOW.bytes : Infinity;
      const { status, used, output } = decode(rest.subarray(0, CHUNK_BYTES));
      room -= output.length;
      if (room < 0 || status === WINDOW_TOO_LARGE) {
        const remedy = "Unpack it with zstd -dc --long=31, into a pipe or a file.";
        throw new InputError(`${name} has a 2 GB window and unpacks to over ${WINDOW.bytes} bytes. ${remedy}`);
      }
      if (status < 0) throw new Error(`zstd error ${-status}`);
      [isBetweenFrames, rest] = [status === 0, rest.subarray(used)];
      if (output.length > 0) yield output;
    }
  }
  if (!isBetweenFrames || rest.length > 0) throw new Error("unexpected end of file");
}

/** A frame reads the same with a narrower window, for as long as its output fits in that. */
function narrowWindow(frame: Buffer): boolean {
  const isTooWide = frame[0] === 0x28 && (frame[4] & 0x20) === 0 && frame[5] > WINDOW.code;
  if (isTooWide) frame[5] = WINDOW.code;
  return isTooWide;
}

/** Each has its own memory, which is freed with it. */
async function newDecoder(): Promise<(input: Uint8Array) => { status: number; used: number; output: Uint8Array }> {
  const imports = { env: { emscripten_notify_memory_growth: () => {} } };
  const zstd = (await WebAssembly.instantiate(await compiled, imports)).exports as Libzstd;
  const context = zstd.ZSTD_createDCtx();
  const [from, to, buffers] = [CHUNK_BYTES, CHUNK_BYTES, 24].map((bytes) => zstd.malloc(bytes));
  const wordsAt = (address: number): Uint32Array => new Uint32Array(zstd.memory.buffer, address);
  // The build does not export ZSTD_DCtx_setMaxWindowSize, so the field is found by its value.
  wordsAt(context)[wordsAt(context).indexOf(DEFAULT_WINDOW_LIMIT)] = WINDOW.bytes;
  return (input) => {
    new Uint8Array(zstd.memory.buffer).set(input, from);
    // A ZSTD_inBuffer and a ZSTD_outBuffer: address, size and position.
    wordsAt(buffers).set([from, input.length, 0, to, CHUNK_BYTES, 0]);
    const status = zstd.ZSTD_decompressStream(context, buffers + 12, buffers);
    const [, , used, , , made] = wordsAt(buffers);
    return { status, used, output: new Uint8Array(zstd.memory.buffer, to, made).slice() };
  };
}
