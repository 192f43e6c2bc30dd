import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll } from 'vitest';
import { root } from '../tooling/packages.js';

/** An empty folder outside the checkout, which lasts as long as the suite. */
export function outsideFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'navgym-')));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** One of the workspace's own tools. */
export const tool = (name: string) => join(root, 'node_modules', '.bin', name);

/** As in a user's shell: nothing leads back to the checkout, or says that pnpm or Vitest is running. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache|nodedir|userconfig)$)|pnpm_|NODE_(PATH|ENV)$|INIT_CWD$|NAVGYM_|VITEST)/.test(
          name,
        ),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
  NO_COLOR: '1',
};

/** Starts a command as the leader of a process group. */
export function start(cwd: string, command: string, ...args: string[]) {
  const child = spawn(command, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return { child, output };
}

/** Returns what a command printed, or throws all of its output if it fails. */
export async function run(cwd: string, command: string, ...args: string[]) {
  const { child, output } = start(cwd, command, ...args);
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}\n${output.stdout}${output.stderr}`);
  return output.stdout;
}
