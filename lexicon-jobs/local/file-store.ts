import { createReadStream, type Stats } from "node:fs";
import { mkdir, realpath, rename, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import { CHUNK_BYTES } from "../../shared/records/byte-streams.ts";
import type { Store } from "../store.ts";
import { explainFileError } from "./file-errors.ts";
import { withTemporaryPath } from "./temporary.ts";

export const STANDARD_INPUT = "-";

export const nameOf = (path: string): string => (path === STANDARD_INPUT ? "standard input" : path);

export const statIfPresent = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** The file system as a Store: a key is a path, and "-" is standard input. */
export const files: Store & { stat: typeof statIfPresent } = {
  stat: statIfPresent,

  async *read(path, range) {
    if (range && range.start === range.end) return;
    const bounds = range && { start: range.start, end: range.end - 1 };
    try {
      yield* path === STANDARD_INPUT
        ? process.stdin
        : createReadStream(path, { ...bounds, highWaterMark: CHUNK_BYTES });
    } catch (error) {
      throw explainFileError(error, "read", path);
    }
  },

  async size(path) {
    const stats = path === STANDARD_INPUT ? undefined : await statIfPresent(path);
    return stats?.isFile() ? stats.size : undefined;
  },

  async put(path, body) {
    try {
      await writeWhole(path, body);
    } catch (error) {
      throw explainFileError(error, "write", path);
    }
  },
};

/** Pipes count as empty. */
export async function totalSize(paths: readonly string[]): Promise<number> {
  let total = 0;
  for (const path of paths) total += (await files.size(path)) ?? 0;
  return total;
}

async function writeWhole(path: string, body: Uint8Array | ByteStream): Promise<void> {
  const existing = await statIfPresent(path);
  // Renaming over a device or a pipe would replace it.
  if (existing && !existing.isFile()) return writeFile(path, body);
  const target = existing ? await realpath(path) : path;
  await mkdir(dirname(target), { recursive: true });
  await withTemporaryPath(target, async (temporary) => {
    await writeFile(temporary, body, { flag: "wx", mode: existing?.mode });
    await rename(temporary, target);
  });
}
