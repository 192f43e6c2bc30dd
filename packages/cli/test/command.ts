import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SceneBuilder } from '@navgym/scene-contract';
import { saveScene } from '@navgym/sqlite-node';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../../sqlite-node/test/scene-files.js';

export const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const built = fileURLToPath(new URL(`../${manifest.bin.navgym}`, import.meta.url));

/** As on a machine where better-sqlite3 failed to build. */
export const WITHOUT_NATIVE = { NODE_OPTIONS: '--no-addons' };

export function yard(label = 'Yard') {
  return new SceneBuilder({
    label,
    rows: [
      '################',
      '#......#.......#',
      '#......#.......#',
      '#......#.......#',
      '#..............#',
      '#..............#',
      '#..............#',
      '################',
    ],
  })
    .addEntity({ category: 'agent', x: 3, y: 3 })
    .build();
}

/** A folder that holds `yard.sqlite`, and ways to run the built command in it. */
export function workplace(scene = yard()) {
  const folder = scratchFolder();
  saveScene(join(folder, 'yard.sqlite'), scene);

  function start(args: string[], env = {}) {
    const child = spawn(process.execPath, [built, ...args], { cwd: folder, env: { PATH: process.env.PATH, ...env } });
    onTestFinished(() => void child.kill());
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    return { child, output, finished: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  return { folder, start, navgym: (args: string[], env = {}) => start(args, env).finished };
}
