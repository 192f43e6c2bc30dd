// Writes the tarball of every built package to dist/tarballs/.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pnpm, root } from './workspace.mjs';

const tarballs = join(root, 'dist', 'tarballs');
rmSync(tarballs, { recursive: true, force: true });
pnpm(['--filter=./packages/*', 'pack', '--pack-destination', tarballs], 'inherit');
console.log(`Wrote ${readdirSync(tarballs).length} tarballs to ${tarballs}`);
