import { fileURLToPath } from 'node:url';
import { libraryBuild } from '../../tooling/library-build.js';
import { shortNames } from '../../tooling/short-names.js';

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// The handles keep even their internal names, so that none can clash with a property that a game gives them.
const PUBLIC = ['hta', 'grid', 'search'].map((name) => `../../api/${name}.api.md`).concat('src/api/world.ts');

export default libraryBuild(shortNames(beside('src'), PUBLIC.map(beside)));
