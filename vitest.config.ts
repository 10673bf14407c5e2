import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 45_000, interval: 100 } },
    projects: [
      { extends: true, test: { name: "unit", include: ["{packages,services}/*/src/**/*.test.ts"] } },
      {
        extends: true,
        test: { name: "servers", include: ["test/**/*.test.ts"], globalSetup: ["test/support/fetch-programs.ts"] },
      },
    ],
  },
});
