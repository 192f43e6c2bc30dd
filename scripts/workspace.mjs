// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const { packageManager } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/**
 * Runs the pinned pnpm through npx, and ends this process if it fails.
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 */
export function pnpm(args, stdio) {
  const { status, error } = spawnSync('npx', ['-y', packageManager, ...args], {
    cwd: root,
    stdio,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    shell: process.platform === 'win32',
  });
  if (error) console.error(`Could not run npx: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Sends a step's output to stderr, so that stdout holds only what the user asked for. */
export const TO_STDERR = /** @type {import('node:child_process').StdioOptions} */ (['ignore', 2, 2]);

export function install() {
  pnpm(['install', '--frozen-lockfile', '--prefer-offline', '--config.confirm-modules-purge=false'], TO_STDERR);
}
