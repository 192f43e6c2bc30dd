// Installs, builds what the command needs, and runs `navgym` with this script's arguments.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installAndBuild, root } from './workspace.mjs';

installAndBuild('@navgym/cli');

const cli = join(root, 'packages', 'cli');
const { bin } = JSON.parse(readFileSync(join(cli, 'package.json'), 'utf8'));
// npm runs scripts in the root, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? root);
await import(pathToFileURL(join(cli, bin.navgym)).href);
