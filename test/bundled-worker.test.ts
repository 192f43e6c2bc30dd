import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { root } from '../tooling/packages.js';
import { outsideFolder, run } from './outside.js';

const PROGRAM = `
  import { WalkView } from '@navgym/hta';
  import { openWorld } from '@navgym/worker/node';
  openWorld(WalkView.fromRows(['....']), { threadFile: process.argv[2] }).then(
    async (world) => {
      console.log((await world.findPath({ x: 0.5, y: 0.5 }, { x: 3.5, y: 0.5 })).status);
      world.close();
    },
    (error) => console.log(error.code, error.message),
  );`;

describe.each([
  ['esm', 'main.mjs'],
  ['cjs', 'main.cjs'],
])('a server that is bundled as %s', (format, main) => {
  const folder = outsideFolder();
  const bundle = (contents, name) =>
    build({
      stdin: { contents, resolveDir: join(root, 'examples') },
      outfile: join(folder, name),
      bundle: true,
      platform: 'node',
      format,
      // The built packages are wanted, not the sources that the repository's tsconfig.json leads to.
      tsconfigRaw: {},
      logLevel: 'silent',
    });

  it('is told what it lacks, and runs a world once the thread is bundled too', async () => {
    await bundle(PROGRAM, main);
    expect(await run(folder, process.execPath, main)).toMatch(/^INVALID_ARGUMENT threadFile .*worker\/node-thread/);
    const thread = main.replace('main', 'thread');
    await bundle("import '@navgym/worker/node-thread';", thread);
    expect(await run(folder, process.execPath, main, thread)).toBe('found\n');
    if (format === 'cjs') return;
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
    await bundle("import '@navgym/worker/node-thread';", 'node-thread.js');
    expect(await run(folder, process.execPath, main)).toBe('found\n');
  });
});
