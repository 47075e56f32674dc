import { writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

const OPTIONS = "--enable simd --runtime stub --importMemory --initialMemory 1 --noAssert --debug".split(" ");

async function compile(name: string): Promise<Uint8Array> {
  let compiled: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main([`shared/kernels/${name}/index.as.ts`, "-o", "out.wasm", ...OPTIONS], {
    writeFile: (_path, bytes) => {
      compiled = bytes as Uint8Array;
    },
  });
  if (error) throw new Error(stderr.toString());
  return inlined(compiled);
}

/** Node 20 inlines nothing within WebAssembly, and the compiler only the very smallest functions. */
function inlined(compiled: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(compiled);
  const { SIMD128, SignExt, BulkMemory, NontrappingFPToInt } = binaryen.Features;
  module.setFeatures(SIMD128 | SignExt | BulkMemory | NontrappingFPToInt);
  // The names stay, for profiles.
  binaryen.setDebugInfo(true);
  binaryen.setAlwaysInlineMaxSize(170);
  binaryen.setOneCallerInlineMaxSize(0);
  binaryen.setOptimizeLevel(3);
  module.optimize();
  return module.emitBinary();
}

// The bytes go into a module as base64, because the engine reads no files.
let source = "";
for (const name of ["text", "hash", "read", "write", "learn", "context"]) {
  source += `export const ${name.toUpperCase()} = "${Buffer.from(await compile(name)).toString("base64")}";\n`;
}
await writeFile("shared/kernels/compiled.ts", source);
