import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { defineConfig } from "vitest/config";

// Most files share a process, so that the engine is loaded and optimised once. A file gets its own if it mocks the
// AWS SDK, sets the environment, or loads a library so large that it would slow every later garbage collection.
const NEEDS_OWN_PROCESS = /aws-sdk|aws-cdk-lib|playwright|vi\.mock\(|assign\(process\.env|env\.\w+ = /;

/** The files under test/ that it imports count too. */
function needsOwnProcess(path: string): boolean {
  const source = readFileSync(path, "utf8");
  const imported = Array.from(source.matchAll(/from "(\..*\.ts)";/g), ([, name]) => posix.join(path, "..", name));
  return NEEDS_OWN_PROCESS.test(source) || imported.some((each) => each.startsWith("test/") && needsOwnProcess(each));
}

const alone = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.ts") && needsOwnProcess(path));

const exclude = ["test/cloud/**", "test/package/**"];
const common = {
  env: { POWERTOOLS_LOG_LEVEL: "SILENT", AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true" },
  setupFiles: ["test/support/setup.ts"],
  // Every core has a worker, so threads that help to collect garbage only add work.
  execArgv: ["--single-threaded-gc"],
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    globalSetup: ["test/support/temporary-root.ts"],
    maxWorkers: availableParallelism(),
    projects: [
      { test: { ...common, name: "alone", include: alone, exclude } },
      {
        test: {
          ...common,
          name: "together",
          include: ["test/**/*.test.ts"],
          exclude: [...exclude, ...alone],
          isolate: false,
        },
      },
    ],
  },
});
