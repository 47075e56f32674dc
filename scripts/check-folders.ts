// Refuses import cycles, of types too, between files and between folders. Biome's rule sees only those between files.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const ROOTS = ["shared", "lexicon-jobs", "library", "functions", "infra", "cli", "scripts", "bench"];

/** For each folder or file, the siblings that it imports, each with one import that shows it. */
const imports = new Map<string, Map<string, string>>();
for (const root of ROOTS) {
  for (const name of readdirSync(root, { recursive: true, encoding: "utf8" }).filter((each) => each.endsWith(".ts"))) {
    const file = posix.join(root, name.replaceAll("\\", "/"));
    for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
      const target = posix.join(file, "..", path);
      const [from, to] = [file.split("/"), target.split("/")];
      const depth = from.findIndex((part, at) => part !== to[at]) + 1;
      const [importer, imported] = [from, to].map((parts) => parts.slice(0, depth).join("/"));
      imports.set(importer, (imports.get(importer) ?? new Map()).set(imported, `${file} imports ${target}`));
    }
  }
}

const visited = new Set<string>();
function visit(path: readonly string[]): void {
  const last = path[path.length - 1];
  if (path.indexOf(last) < path.length - 1) {
    const cycle = path.slice(path.indexOf(last));
    const steps = cycle.slice(1).map((to, at) => `\n  ${imports.get(cycle[at])?.get(to)}`);
    console.error(`These imports make a cycle:${steps.join("")}`);
    process.exitCode = 1;
  } else if (!visited.has(last)) {
    visited.add(last);
    for (const next of imports.get(last)?.keys() ?? []) visit([...path, next]);
  }
}
for (const start of imports.keys()) visit([start]);
