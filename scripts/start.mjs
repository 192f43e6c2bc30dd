// Installs, builds what the command needs, and runs `navgym` with this script's arguments.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installAndBuild, root } from './workspace.mjs';

// The command can do with sql.js, so it does not wait for better-sqlite3 to compile.
installAndBuild('@navgym/cli', ['--ignore-scripts']);

const cli = join(root, 'packages', 'cli');
const { bin } = JSON.parse(readFileSync(join(cli, 'package.json'), 'utf8'));
// npm runs scripts in the root, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? root);
await import(pathToFileURL(join(cli, bin.navgym)).href);
