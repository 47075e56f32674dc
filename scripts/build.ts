import "./update-kernels.ts";
import "./build-shortcodes.ts";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "rolldown";
import { esmExternalRequirePlugin } from "rolldown/plugins";
import { collectNotices, writeNotices } from "./notices.ts";
import { guardParquetPages } from "./parquet-guards.ts";

const ENTRIES = {
  index: "library/index.ts",
  cli: "cli/main.ts",
  worker: "lexicon-jobs/local/worker.ts",
};
const HANDLERS = ["scorer", "dispatcher", "lexicon", "annotate", "retrain"];
// The AWS SDK's ES modules can be shaken, and its CommonJS cannot.
const resolve = { mainFields: ["module", "main"] };
// Less to parse at each start. The names stay, for stack traces and profiles.
const minify = { compress: false, mangle: false };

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
      // yauzl requires these, and a `require` made from import.meta.url would throw in a user's CommonJS bundle.
      plugins: [esmExternalRequirePlugin({ external: ["stream", "events", "fs", "util", "zlib"] })],
      preserveEntrySignatures: "allow-extension",
      output: {
        dir: "dist",
        chunkFileNames: "chunks/[name]-[hash].js",
        minify,
        // The entry stays out: it awaits at its top level, and what it loads later imports this chunk.
        codeSplitting: { groups: [{ name: `${name}-core`, tags: ["$initial"], test: (id) => !id.endsWith(input) }] },
      },
    }),
  ),
  bundle({ input: { browser: "library/browser.ts" }, platform: "browser", output: { dir: "dist" } }),
  bundle({ input: { page: "cli/page/client/main.ts" }, platform: "browser", output: { dir: "dist" } }),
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
        minify,
      },
    }),
  ),
]);
await writeNotices("dist/THIRD-PARTY-NOTICES.txt");
// Before 5.8, TypeScript lets CommonJS use only types that are CommonJS too. ES modules can use either kind.
await mkdir("dist/types");
await writeFile("dist/types/package.json", '{ "type": "commonjs" }\n');
await chmod("dist/cli.js", 0o755);
