import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packages, readManifest, root } from '../../tooling/packages.js';
import { run, tool } from '../outside.js';
import { checkoutCopy } from './copy-checkout.js';

const copy = checkoutCopy();

it('has no unused file, export or dependency', async () => {
  expect(await run(root, tool('knip'), '--no-progress', '--no-config-hints')).toBe('');
});

it('versions one package without touching the others', async () => {
  await copy.create();
  symlinkSync(join(root, 'node_modules'), join(copy.folder, 'node_modules'), 'junction');
  await run(copy.folder, 'git', 'rm', '--quiet', '--ignore-unmatch', '.changeset/*.md');
  writeFileSync(join(copy.folder, '.changeset', 'trial.md'), '---\n"@navgym/grid": patch\n---\n\nA trial.\n');
  await run(copy.folder, tool('changeset'), 'version');
  const changed = packages.filter(
    ({ name, manifest }) => readManifest(join(copy.folder, 'packages', name)).version !== manifest.version,
  );
  expect(changed.map(({ name }) => name)).toEqual(['grid']);
  expect(existsSync(join(copy.folder, 'packages', 'grid', 'CHANGELOG.md'))).toBe(true);
});
