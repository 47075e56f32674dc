import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** `temporary-root.ts` removes it when the run ends. */
export const freshFolder = () => mkdtempSync(join(tmpdir(), "case-"));
export const freshPath = (name) => join(freshFolder(), name);

export function fileWith(name, content) {
  const path = freshPath(name);
  writeFileSync(path, content);
  return path;
}

export const readFolder = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
