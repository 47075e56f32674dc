import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/cloud/**/*.test.ts"],
    globalSetup: ["test/support/temporary-root.ts", "test/cloud/synthesize.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The suites spend much of their time waiting on queues.
    maxWorkers: 4,
  },
});
