// Runs when npm installs this repository itself, as from a git URL: builds every package into the one named `navgym`.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { installAndBuild, root } from './workspace.mjs';

const CODE_FILE = /\.(c?js|d\.c?ts)$/;

/** Copies each package's build. Their imports of each other become imports of `navgym/NAME`, which is the same copy. */
function writeFacade() {
  const facade = join(root, 'dist', 'facade');
  rmSync(facade, { recursive: true, force: true });
  for (const name of readdirSync(join(root, 'packages')).filter((name) => !name.startsWith('.'))) {
    const folder = join(facade, name);
    cpSync(join(root, 'packages', name, 'dist'), folder, { recursive: true });
    for (const file of readdirSync(folder).filter((file) => CODE_FILE.test(file))) {
      const path = join(folder, file);
      writeFileSync(path, readFileSync(path, 'utf8').replaceAll('@navgym/', 'navgym/'));
    }
  }
}

// pnpm runs this script too, whenever it installs the workspace, and has no use for the facade.
const isUnderPnpm = process.env.NAVGYM_INSIDE_PNPM || basename(process.env.npm_execpath ?? '').startsWith('pnpm');
if (!isUnderPnpm) {
  // npm throws its own clone away, so compiling better-sqlite3 there would waste minutes.
  const isThrowaway = basename(root).startsWith('git-clone');
  installAndBuild('{./packages/*}', isThrowaway ? ['--ignore-scripts'] : []);
  writeFacade();
}
