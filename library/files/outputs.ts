import { fstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { LEXICON_FILES } from "../../lexicon-jobs/lexicon/manifest.ts";
import { files, nameOf, STANDARD_INPUT, statIfPresent } from "../../lexicon-jobs/local/file-store.ts";
import { release } from "../../lexicon-jobs/local/release.ts";
import { InputError } from "../../shared/errors.ts";
import type { ByteStream } from "../../shared/records/byte-streams.ts";
import { CHUNK_BYTES } from "../../shared/records/byte-streams.ts";
import { formatOfName } from "../../shared/records/layout.ts";
import type { TableFormat } from "../../shared/records/write/table-bytes.ts";

/** A path gets its file whole or not at all, and gzipped if it ends in .gz. A stream is left open. */
export type Output = string | Writable;

/** The fastest level: the default one takes several times as long as scoring does. */
const GZIP = { level: 1, chunkSize: CHUNK_BYTES };

/** With `ownsPieces`, nothing else uses the pieces' buffers, so a file frees each once it is written. */
export async function writeOutput(
  output: Output,
  content: ByteStream | readonly Uint8Array[],
  { ownsPieces = false } = {},
): Promise<void> {
  const source = Readable.from(content, { highWaterMark: 2 });
  if (typeof output !== "string") await pipeline(source, output, { end: false });
  else if (/\.gz$/i.test(output)) await files.put(output, source.compose(createGzip(GZIP)));
  else await files.put(output, ownsPieces ? releasedInTurn(source) : source);
}

async function* releasedInTurn(pieces: ByteStream): ByteStream {
  for await (const piece of pieces) {
    yield piece;
    release([piece.buffer]);
  }
}

/** The format that a path's name asks for, and `usual` for a stream. */
export function tableFormatOf(output: Output, usual: TableFormat): TableFormat {
  const format = typeof output === "string" ? formatOfName(output) : usual;
  if (format === "csv" || format === "tsv") return format;
  throw new InputError(`The output is a table, so end the name ${output} in .csv or .tsv.`);
}

/** Refuses an output that is one of the inputs, under whatever name or redirection, or a file of an input lexicon. */
export async function protectInputs(output: Output, inputs: readonly (string | undefined)[]): Promise<void> {
  const target = await statOf(output);
  if (!target?.isFile()) return;
  for (const input of inputs.filter((each) => each !== undefined)) {
    const source = await statOf(input === STANDARD_INPUT ? { fd: 0 } : input);
    if (source?.isDirectory())
      await protectInputs(
        output,
        LEXICON_FILES.map((name) => join(input, name)),
      );
    if (source?.ino !== target.ino || source.dev !== target.dev) continue;
    const written = typeof output === "string" ? output : "the output";
    const read = input === STANDARD_INPUT ? `the file on ${nameOf(input)}` : `the input ${input}`;
    throw new InputError(`Writing ${written} would overwrite ${read}. Choose another output.`);
  }
}

async function statOf(file: Output | { fd: number }): Promise<Stats | undefined> {
  if (typeof file === "string") return statIfPresent(file);
  return "fd" in file && typeof file.fd === "number" ? fstatSync(file.fd) : undefined;
}

/**
 * Refuses to replace a file that has content by a result with no records. `reason` is a sentence that says why there
 * are none. Call it before `writeOutput`, or as the last step of the content that is given to it.
 */
export async function protectFromEmptyResult(output: Output, records: number, reason: string): Promise<void> {
  if (records > 0 || typeof output !== "string" || !(await files.size(output))) return;
  throw new InputError(
    `There is nothing to write, so ${output} is left as it was. ${reason} For an empty result, delete it first.`,
  );
}
