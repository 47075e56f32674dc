import type { Plugin } from "rolldown";

/** hyparquet trusts a page's counts, so a damaged one takes gigabytes or never ends. Each guard precedes its line. */
const PARQUET_GUARDS = [
  [
    "geoparquet.js",
    "const columns = new Map()",
    'if (schema.some((node) => node.num_children < 0)) throw new Error("bad schema")',
  ],
  ["encoding.js", "const startOffset = reader.offset", 'if (!(reader.offset >= 0)) throw new Error("bad page")'],
  ["encoding.js", "const width = bitWidth + 7 >> 3", "count = Math.min(count, output.length - seen)"],
  ["encoding.js", "const mask = (1 << bitWidth) - 1", "if (!bitWidth) count = Math.min(count >>> 0, output.length)"],
  [
    "column.js",
    "const compressedBytes = new Uint8Array(",
    `const values = (header.data_page_header ?? header.data_page_header_v2)?.num_values
    const isSized = header.compressed_page_size >= 0 && header.uncompressed_page_size >>> 0 < 2 ** 30
    if (!isSized || values > columnDecoder.num_values) throw new Error("bad page")`,
  ],
];

export const guardParquetPages: Plugin = {
  name: "guard-parquet-pages",
  transform(code, id) {
    const guards = PARQUET_GUARDS.filter(([file]) => id.replaceAll("\\", "/").endsWith(`/hyparquet/src/${file}`));
    if (guards.length === 0) return null;
    return guards.reduce((guarded, [file, line, guard]) => {
      if (!guarded.includes(line)) throw new Error(`hyparquet's ${file} has changed. Review PARQUET_GUARDS.`);
      return guarded.replace(line, `${guard};\n${line}`);
    }, code);
  },
};
