import { defineConfig } from "vitest/config";

const MINUTE_MS = 60_000;

export default defineConfig({
  test: {
    projects: [
      // Quick, and independent of any data outside the repository.
      { test: { name: "tests", include: ["test/**/*.test.ts"], testTimeout: MINUTE_MS, hookTimeout: MINUTE_MS } },
      // Real data, real servers and a browser. One file at a time, because some of them measure.
      {
        test: {
          name: "checks",
          include: ["test/**/*.check.ts"],
          fileParallelism: false,
          testTimeout: 10 * MINUTE_MS,
          hookTimeout: 10 * MINUTE_MS,
        },
      },
    ],
  },
});
