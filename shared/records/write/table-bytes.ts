import { COMMA, NEWLINE, TAB } from "../../kernels/ascii.ts";
import type { WriteOptions } from "./byte-writer.ts";
import { ByteWriter } from "./byte-writer.ts";

export type TableFormat = "csv" | "tsv";

export function tableBytes(
  rows: readonly (readonly (string | number)[])[],
  format: TableFormat,
  options?: WriteOptions,
): Uint8Array {
  const out = new ByteWriter().begin(options);
  for (const row of rows) {
    for (const [index, cell] of row.entries()) {
      const bytes = Buffer.from(String(cell));
      if (index > 0) out.byte(format === "csv" ? COMMA : TAB);
      out.cell(format === "csv", bytes, 0, bytes.length);
    }
    out.byte(NEWLINE);
  }
  return out.finish();
}
