import { defineConfig } from 'vitest/config';

/** The slow checks of what would be published. They need the packages built, and a registry. */
export default defineConfig({
  test: { include: ['test/release/*.check.ts'], maxWorkers: 2, testTimeout: 600_000, hookTimeout: 900_000 },
});
