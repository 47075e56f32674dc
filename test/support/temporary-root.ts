import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A global setup. Every temporary file of a run goes into one folder, which is removed at the end. */
export function setup() {
  const root = mkdtempSync(join(tmpdir(), "undertone-test-"));
  Object.assign(process.env, { TMPDIR: root, TEMP: root });
  return () => rmSync(root, { recursive: true, force: true });
}
