import { noBrowser } from './chromium.js';
import { noFirefox } from './firefox.js';
import { noRedis } from './redis.js';

/** Vitest's global set-up: says which suites cannot run here, and how to turn them on. */
export default function announceSkips(): void {
  if (noBrowser) console.warn('Browser tests are SKIPPED: put Chromium on PATH or set NAVGYM_CHROMIUM.');
  if (noFirefox) console.warn('The Firefox test is SKIPPED: put Firefox on PATH or set NAVGYM_FIREFOX.');
  if (noRedis) console.warn('Tests of several server processes are SKIPPED: put redis-server on PATH.');
  if (!process.env.NAVGYM_DATA) console.warn('Tests on real scenes and maps are SKIPPED: NAVGYM_DATA is not set.');
}
