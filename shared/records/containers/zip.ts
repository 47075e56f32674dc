import { crc32, createInflateRaw } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { InputError, listed } from "../../errors.ts";
import type { ByteStream, Seekable } from "../byte-streams.ts";
import type { Content, SheetChoice } from "./content.ts";
import { inflated, marked, rangeReader } from "./source.ts";

const [STORED, DEFLATED] = [0, 8];
const FOLDER_OR_HIDDEN = /\/$|(^|\/)(__MACOSX\/|\.[^./])/;

/** A workbook's sheet, or else the zip's only file. */
export async function openZip(name: string, file: Seekable, sheets: SheetChoice): Promise<Content> {
  const zip = await directoryOf(name, file);
  const parts = new Map<string, { size: number; read(): ByteStream }>();
  for await (const entry of zip.eachEntry()) {
    const path = entry.fileNameRaw.toString().replaceAll("\\", "/");
    if (FOLDER_OR_HIDDEN.test(path)) continue;
    if (parts.has(path)) throw new Error("two of its files have one name");
    parts.set(path, { size: entry.uncompressedSize, read: () => bytesOf(name, file, zip, entry) });
  }
  if (parts.has("xl/workbook.xml")) return (await import("./excel.ts")).openWorkbook(name, parts, sheets);
  if (parts.size === 0) throw new InputError(`${name} is a zip file with no file in it.`);
  if (parts.size > 1) {
    const files = `${parts.size} files: ${listed([...parts.keys()])}`;
    throw new InputError(`${name} is a zip of ${files}. Unzip it and give the file of posts, such as data/tweets.js.`);
  }
  const [[innerName, part]] = parts;
  return { bytes: part.read(), innerName, isOwn: false };
}

function directoryOf(name: string, file: Seekable): Promise<ZipFile> {
  const slice = rangeReader(name, file);
  const reader = new (class extends yauzl.RandomAccessReader {
    override read(into: Buffer, at: number, length: number, start: number, done: (error: Error | null) => void): void {
      const copy = (bytes: ArrayBuffer): number => Buffer.from(bytes, 0, length).copy(into, at);
      slice(start, start + length)
        .then(copy)
        .then(() => done(null), done);
    }
  })();
  return yauzl.fromRandomAccessReaderPromise(reader, file.size, { decodeStrings: false, autoClose: false });
}

/** yauzl's own streams check no CRC. */
async function* bytesOf(name: string, file: Seekable, zip: ZipFile, entry: Entry): ByteStream {
  if (entry.isEncrypted()) throw new InputError(`${name} is an encrypted zip file. Unzip it with its password.`);
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED)
    throw new InputError(`${name} is a zip file that uses a compression other than Deflate. Unzip it first.`);
  if (entry.uncompressedSize === 0 && entry.crc32 === 0) return;
  const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  if (entry.compressedSize === 0) throw new Error("a size is wrong");
  const stored = marked(() => file.read(start, start + entry.compressedSize));
  let [crc, length] = [0, 0];
  for await (const piece of entry.compressionMethod === STORED ? stored : inflated(stored, createInflateRaw)) {
    [crc, length] = [crc32(piece, crc), length + piece.length];
    if (length > entry.uncompressedSize) break;
    yield piece;
  }
  if (crc !== entry.crc32 || length !== entry.uncompressedSize) throw new Error("a checksum or size is wrong");
}
