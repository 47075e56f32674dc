import { isUtf8 } from "node:buffer";
import { CELL_END, ROW_END } from "../../kernels/ascii.ts";
import { asStrings, type TableCell } from "./content.ts";

/** Rows of a binary table, in a form that can be cut, stored and sent to threads as a file's own lines are. */
export function pack(rows: readonly (readonly TableCell[])[]): Buffer {
  let most = rows.length;
  for (const row of rows) for (const cell of row) most += (typeof cell === "string" ? 3 : 1) * cell.length + 1;
  const bytes = Buffer.allocUnsafe(most);
  const cellEnds: number[] = [];
  const rowEnds: number[] = [];
  let at = 0;
  for (const row of rows) {
    for (const cell of row) {
      if (typeof cell !== "string") bytes.set(cell, at);
      at += typeof cell === "string" && cell !== "" ? bytes.write(cell, at) : cell.length;
      cellEnds.push(at);
      bytes[at++] = 0;
    }
    rowEnds.push(at);
    bytes[at++] = 0;
  }
  // The ends are no UTF-8, so they go in after one check of all the cells. Decoding replaces what would pass for an end.
  const packed = bytes.subarray(0, at);
  if (!isUtf8(packed)) return pack(asStrings(rows));
  for (const end of cellEnds) packed[end] = CELL_END;
  for (const end of rowEnds) packed[end] = ROW_END;
  return packed;
}
