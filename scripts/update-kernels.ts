import { createHash } from "node:crypto";
import { appendFile, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

// Compiling the kernels takes longer than the rest of the build, so their module records what it was made from.
const FOLDER = join("shared", "kernels");
const COMPILED = join(FOLDER, "compiled.ts");

const sources = (await readdir(FOLDER, { recursive: true }))
  .map((name) => join(FOLDER, name))
  .filter((path) => path.endsWith(".ts") && path !== COMPILED);
const digest = createHash("sha256");
for (const path of ["scripts/build-kernels.ts", "node_modules/assemblyscript/package.json", ...sources.sort()])
  digest.update(path).update(await readFile(path));
const stamp = `// Sources: ${digest.digest("hex")}\n`;

if (!(await readFile(COMPILED, "utf8").catch(() => "")).endsWith(stamp)) {
  await import("./build-kernels.ts");
  await appendFile(COMPILED, stamp);
}
