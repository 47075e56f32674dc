import { asBuffer, type ByteStream } from "../byte-streams.ts";

/** A text, or its UTF-8 as the file has it, which may be damaged. */
export type TableCell = string | Uint8Array;

export const asStrings = (rows: readonly (readonly TableCell[])[]): string[][] =>
  rows.map((row) => row.map((cell) => (typeof cell === "string" ? cell : asBuffer(cell).toString())));

export interface Table {
  /** Batches of about 256 KB of text. Parquet's first row is its column names. */
  readonly rows: AsyncIterable<TableCell[][]>;
  /** True for Parquet; a sheet may or may not have a header. */
  readonly hasHeader: boolean;
  /** By column: the names of the classes 0, 1, 2 … from Hugging Face's Parquet metadata. */
  readonly classNames?: ReadonlyMap<string, readonly string[]>;
}

/** `innerName` tells the format: it lacks .gz or .zst, or is a zip entry's. Bytes that were unpacked are not `isOwn`. */
export type Content = Table | { readonly bytes: ByteStream; readonly innerName: string; readonly isOwn: boolean };

export interface SheetChoice {
  readonly sheet?: string;
  /** How surely these first rows of a sheet hold posts: 0 is not at all; higher is surer. */
  rank(rows: string[][]): number;
}

/** A zip's files by path. */
export type Parts = ReadonlyMap<string, { readonly size: number; read(): ByteStream }>;
