import { libraryBuild } from '../../tooling/library-build.js';

export default libraryBuild({ entry: ['src/index.ts', 'src/panel.ts'] });
