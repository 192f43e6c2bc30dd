import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packages, root } from '../tooling/packages.js';

it.each(packages)('$name tells a registry what it is', ({ name, folder, manifest }) => {
  expect(manifest).toMatchObject({
    name: `@navgym/${name}`,
    description: expect.stringMatching(/^\S.+\.$/),
    keywords: expect.arrayContaining(['navgym']),
    license: 'MIT',
    files: ['dist'],
    engines: { node: '>=20' },
    sideEffects: expect.anything(),
  });
  expect(readFileSync(join(folder, 'LICENSE'), 'utf8')).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'));
  expect(readFileSync(join(folder, 'README.md'), 'utf8')).toMatch(new RegExp(`^# @navgym/${name}\n\n[^#\n]{20}`));
});

it.each(packages)("$name's README needs no file that a registry lacks, and names pages that exist", ({ folder }) => {
  const readme = readFileSync(join(folder, 'README.md'), 'utf8').replace(/^```.*?^```/gms, '');
  expect(readme.match(/\]\((?!https:|#)[^)]*\)/g)).toBeNull();
  expect(readme.match(/docs\/[\w-]+\.md/g)?.filter((page) => !existsSync(join(root, page))) ?? []).toEqual([]);
});
