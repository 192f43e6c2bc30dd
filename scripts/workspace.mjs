// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const { packageManager } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/** npm hands its own flags down. pnpm would obey these, and so hide its errors or leave out the build tools. */
const FLAGS_MEANT_FOR_NPM = /^npm_config_(loglevel|global|location|omit|production|only|force|dry_run|json)$/i;

/**
 * Runs the pinned pnpm through npx, and ends this process if it fails.
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 */
export function pnpm(args, stdio) {
  const inherited = Object.entries(process.env).filter(([name]) => !FLAGS_MEANT_FOR_NPM.test(name));
  const { status, error } = spawnSync('npx', ['-y', packageManager, ...args], {
    cwd: root,
    stdio,
    env: { ...Object.fromEntries(inherited), TURBO_TELEMETRY_DISABLED: '1', NAVGYM_INSIDE_PNPM: '1' },
    shell: process.platform === 'win32',
  });
  if (error) console.error(`Could not run npx: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Sends a step's output to stderr, so that stdout holds only what the user asked for. */
export const TO_STDERR = /** @type {import('node:child_process').StdioOptions} */ (['ignore', 2, 2]);

/** @param {string[]} flags Further flags for `pnpm install`. */
export function install(flags = []) {
  const always = ['--frozen-lockfile', '--prefer-offline', '--prod=false', '--config.confirm-modules-purge=false'];
  pnpm(['install', ...always, ...flags], TO_STDERR);
  if (!flags.includes('--ignore-scripts') && isNativeBuildPending()) {
    pnpm(['--filter=@navgym/sqlite-node', 'rebuild', '--pending'], TO_STDERR);
  }
}

/** pnpm lists the builds that `--ignore-scripts` put off, but a later install does not run them. */
function isNativeBuildPending() {
  const record = readFileSync(new URL('../node_modules/.modules.yaml', import.meta.url), 'utf8');
  return /pendingBuilds"?:(\s*\[[^\]]*|(\s+- .*)*\s+- )better-sqlite3@/.test(record);
}

/**
 * Installs and builds only some packages and what they depend on.
 * @param {string} pattern A package's name or a glob of folders in braces, as pnpm's `--filter` takes it.
 * @param {string[]} flags Further flags for `pnpm install`.
 */
export function installAndBuild(pattern, flags = []) {
  const filter = `--filter=${pattern}...`;
  install(['--filter=navgym', filter, ...flags]);
  pnpm(['exec', 'turbo', 'run', 'build', filter, '--output-logs=errors-only'], TO_STDERR);
}
