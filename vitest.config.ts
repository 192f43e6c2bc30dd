import { defineConfig } from 'vitest/config';
import { sourceAliases } from './tooling/source-aliases.js';

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ['**/test/**/*.test.ts'],
    globalSetup: 'tooling/announce-skips.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
