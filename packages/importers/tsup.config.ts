import { libraryBuild } from '../../tooling/library-build.js';

const entries = ['index', 'tiled', 'ldtk', 'ros', 'movingai', 'image', 'matrix', 'text'];

export default libraryBuild({ entry: entries.map((name) => `src/${name}.ts`) });
