import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { beforeAll, describe, expect, it } from 'vitest';
import { packages, root } from '../../tooling/packages.js';
import { run, tool } from '../outside.js';
import { testInstalledProduct } from './installed-product.js';

const folder = join(root, 'dist', 'tarballs');
const tarballOf = ({ name, manifest }) => join(folder, `navgym-${name}-${manifest.version}.tgz`);

beforeAll(async () => {
  await run(root, process.execPath, 'scripts/pack.mjs');
});

it('packs the published packages and no other', () => {
  expect(readdirSync(folder).map((file) => join(folder, file))).toEqual(packages.map(tarballOf));
});

it.each(packages)('$name passes publint', async (each) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(each))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball }, level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

it.each(packages.filter(({ entryPoints }) => entryPoints.length > 0))(
  '$name passes Are The Types Wrong',
  async (each) => {
    expect(await run(root, tool('attw'), '--no-definitely-typed', tarballOf(each))).toContain('No problems found');
  },
);

describe('installed from tarballs', () => {
  // Without its script better-sqlite3 is not compiled, and the command falls back to sql.js.
  testInstalledProduct('@navgym/', async () => ['--ignore-scripts', ...packages.map(tarballOf)]);
});
