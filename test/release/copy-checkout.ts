import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { root } from '../../tooling/packages.js';
import { outsideFolder, run } from '../outside.js';

const NOT_SOURCE = ['.git', '.turbo', 'dist', 'node_modules'];

/** A place for a repository of the working tree as it is now, committed or not. */
export function checkoutCopy() {
  const folder = outsideFolder();
  const git = (...args: string[]) =>
    run(folder, 'git', '-c', 'user.name=CI', '-c', 'user.email=ci@localhost', '-c', 'commit.gpgsign=false', ...args);

  async function create() {
    cpSync(root, folder, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
    await git('init', '--initial-branch=main');
    await git('add', '--all');
    await git('commit', '--message=Copy');
  }

  return { folder, create };
}
