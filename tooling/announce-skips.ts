import { noBrowser } from './chromium.js';

/** Vitest's global set-up: says which suites cannot run here, and how to turn them on. */
export default function announceSkips(): void {
  if (noBrowser) console.warn('Browser tests are SKIPPED: put Chromium on PATH or set NAVGYM_CHROMIUM.');
  if (!process.env.NAVGYM_DATA) console.warn('Tests on real scenes and maps are SKIPPED: NAVGYM_DATA is not set.');
}
