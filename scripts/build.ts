import "./build-kernels.ts";
import "./build-shortcodes.ts";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build, type Plugin } from "rolldown";
import { esmExternalRequirePlugin } from "rolldown/plugins";
import { collectNotices, writeNotices } from "./notices.ts";

const ENTRIES = {
  index: "library/index.ts",
  cli: "cli/main.ts",
  worker: "lexicon-jobs/local/worker.ts",
};
const HANDLERS = ["scorer", "dispatcher", "lexicon", "annotate", "retrain"];
// The AWS SDK's ES modules can be shaken, and its CommonJS cannot.
const resolve = { mainFields: ["module", "main"] };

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

const guardParquetPages: Plugin = {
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

const bundle = (options: BuildOptions): Promise<unknown> =>
  build({ ...options, plugins: [options.plugins, guardParquetPages, collectNotices()] });

await rm("dist", { recursive: true, force: true });
// All that an entry always needs is one file: that starts faster, and V8 folds constants only within a module.
await Promise.all([
  ...Object.entries(ENTRIES).map(([name, input]) =>
    bundle({
      input: { [name]: input },
      platform: "node",
      resolve,
      external: /^(piscina|@exodus\/bytes\/encoding\.js)$/,
      // Papa Parse and yauzl require these, and a `require` made from import.meta.url would throw in a user's CommonJS bundle.
      plugins: [esmExternalRequirePlugin({ external: ["stream", "events", "fs", "util", "zlib"] })],
      preserveEntrySignatures: "allow-extension",
      output: {
        dir: "dist",
        chunkFileNames: "chunks/[name]-[hash].js",
        // The entry stays out: it awaits at its top level, and what it loads later imports this chunk.
        codeSplitting: { groups: [{ name: `${name}-core`, tags: ["$initial"], test: (id) => !id.endsWith(input) }] },
      },
    }),
  ),
  bundle({ input: { browser: "library/browser.ts" }, platform: "browser", output: { dir: "dist" } }),
  // CommonJS, like the CDK: `cdk init` sets up Jest, which cannot require an ES module.
  bundle({
    input: "infra/index.ts",
    platform: "node",
    external: /^(aws-cdk-lib.*|constructs)$/,
    output: { file: "dist/cdk.cjs", format: "cjs" },
  }),
  // A Lambda brings all that it needs, so that it runs the SDK that it was tested with.
  ...HANDLERS.map((name) =>
    bundle({
      input: { index: `functions/handlers/${name}.ts` },
      platform: "node",
      resolve,
      preserveEntrySignatures: "allow-extension",
      output: {
        dir: `dist/lambda/${name}`,
        entryFileNames: "[name].mjs",
        chunkFileNames: "[name]-[hash].mjs",
        comments: { legal: true },
      },
    }),
  ),
]);
await writeNotices("dist/THIRD-PARTY-NOTICES.txt");
// Before 5.8, TypeScript lets CommonJS use only types that are CommonJS too. ES modules can use either kind.
await mkdir("dist/types");
await writeFile("dist/types/package.json", '{ "type": "commonjs" }\n');
await chmod("dist/cli.js", 0o755);
