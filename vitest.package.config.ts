import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    globalSetup: ["test/support/temporary-root.ts", "test/package/pack.ts"],
    // Lists the examples that are skipped, with their reasons.
    reporters: ["verbose"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});
