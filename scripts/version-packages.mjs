// Turns the changesets into versions and changelogs, and writes the fixtures of a new version of hta.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install, pnpm, root } from './workspace.mjs';

const manifestPath = (folder) => join(root, folder, 'package.json');
const manifestOf = (folder) => JSON.parse(readFileSync(manifestPath(folder), 'utf8'));

install();
pnpm(['exec', 'changeset', 'version'], 'inherit');
// A git install is the root package, and goes by the command's version.
const facade = { ...manifestOf('.'), version: manifestOf('packages/cli').version };
writeFileSync(manifestPath('.'), `${JSON.stringify(facade, null, 2)}\n`);
if (!existsSync(join(root, 'test', 'fixtures', manifestOf('packages/hta').version))) {
  pnpm(['exec', 'tsx', 'scripts/write-fixtures.ts'], 'inherit');
}
