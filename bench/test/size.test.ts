import { expect, it } from 'vitest';
import { bundleSize } from '../src/peers/sections/size.js';

// These ceilings stop the size from creeping up unnoticed. The targets, which are lower, are in docs/benchmarks.md.
it.each([
  ['navgym, everything', 85],
  ['navgym, paths alone', 35],
])('%s is at most %s kB, minified and gzipped', (label, ceiling) => {
  expect(bundleSize(label).gzipped).toBeLessThan(ceiling);
});
