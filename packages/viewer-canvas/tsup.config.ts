import { libraryBuild } from '../../tooling/library-build.js';

// lil-gui is a devDependency so that it is bundled into the panel: its own CJS file cannot be required.
export default libraryBuild({ entry: ['src/index.ts', 'src/panel.ts'] });
