import { createGunzip } from "node:zlib";
import { InputError } from "../../errors.ts";
import { type ByteStream, peek, type Seekable } from "../byte-streams.ts";
import type { Content, SheetChoice } from "./content.ts";
import { blaming, blamingAll, heldInMemory, inflated, marked } from "./source.ts";

/** Matched against a file's start in hexadecimal. Each is long enough, or odd enough, that no post starts with it. */
const SIGNATURES: readonly (readonly [signature: RegExp, kind: string, remedy?: string])[] = [
  [/^1f8b/, "gzip"],
  [/^(28b52ffd|5.2a4d18)/, "zstd"],
  [/^5041523115/, "Parquet"],
  [/^504b0304.{52}6d696d6574797065/, "an OpenDocument file (.ods)", "Save it as .xlsx or CSV."],
  [/^504b(0304|0506)/, "zip"],
  [/^425a683.(314159265359|177245385090)/, "compressed with bzip2 (.bz2)", "Unpack it with bzip2 -d."],
  [/^fd377a585a00/, "compressed with xz (.xz)", "Unpack it with xz -d."],
  [/^(04224d|02214c)18/, "compressed with lz4 (.lz4)", "Unpack it with lz4 -d."],
  [/^377abcaf271c/, "a 7z archive", "Unpack it with 7z x."],
  [/^526172211a07/, "a rar archive", "Unpack it with unrar x."],
  [/^.{514}7573746172(00|202000)/, "a tar archive", "Unpack it with tar -xf."],
  [/^d0cf11e0a1b11ae1/, "an old .xls workbook, or an encrypted one", "Save it as .xlsx with no password, or as CSV."],
  [/^(4152524f57310000|4645413100|ffffffff.{6}00)/, "an Arrow or Feather file", "Save it as Parquet."],
  [/^53514c69746520666f726d6174203300/, "an SQLite database", "Export its table of posts as CSV."],
  [/^255044462d3.2e3.(20)?0[ad]/, "a PDF", "Save its posts as text or CSV."],
];
/** To the end of tar's signature. */
const SIGNATURE_BYTES = 265;
const MOST_LAYERS = 3;

const DAMAGED = "is damaged or cut short. Copy or compress it again.";
const DAMAGED_ZIP = "is a damaged zip file, or not a whole Excel workbook. Copy or export it again.";
const DAMAGED_PARQUET = "is not a whole Parquet file. Copy or export it again.";

/** Opens a file's containers, which are told by content, down to a table or to plain bytes. */
export function unwrap(name: string, source: ByteStream, sheets: SheetChoice, seekable?: Seekable): Promise<Content> {
  async function open(layer: ByteStream, innerName: string, depth: number): Promise<Content> {
    // A live pipe may send one short line and then nothing.
    const { head, from, close } = await peek(layer, (last, length) => length >= SIGNATURE_BYTES || last.includes("\n"));
    const start = head.toString("hex", 0, SIGNATURE_BYTES);
    const [, kind, remedy] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
    if (!kind) return { bytes: from(0), innerName, isOwn: depth === 0 };
    if (remedy || depth > MOST_LAYERS) {
      await close();
      const fault = remedy ? `${kind}, which cannot be read. ${remedy}` : "packed too many times. Unpack it first.";
      throw new InputError(`${name} ${remedy && depth > 0 ? "holds what is" : "is"} ${fault}`);
    }
    if (kind === "gzip" || kind === "zstd") {
      const packed = marked(() => from(0));
      const bytes = kind === "gzip" ? inflated(packed, createGunzip) : (await import("./zstd.ts")).unzstd(name, packed);
      return open(blamingAll(name, DAMAGED, bytes), innerName.replace(/\.(gz|zstd?)$/i, ""), depth + 1);
    }
    const file = seekable && depth === 0 ? seekable : await heldInMemory(name, from(0));
    await close();
    const fault = kind === "zip" ? DAMAGED_ZIP : DAMAGED_PARQUET;
    const reading =
      kind === "zip"
        ? (await import("./zip.ts")).openZip(name, file, sheets)
        : (await import("./parquet.ts")).openParquet(name, file);
    const content = await reading.catch((error) => blaming(name, fault, error));
    if ("rows" in content) return { ...content, rows: blamingAll(name, fault, content.rows) };
    return open(blamingAll(name, DAMAGED, content.bytes), content.innerName, depth + 1);
  }
  return open(source, name, 0);
}
