import { libraryBuild } from '../../tooling/library-build.js';

export default libraryBuild({
  entry: ['src/index.ts', 'src/voxels.ts'],
  // In CJS too, the two entries must share one copy of the classes whose objects pass between them.
  splitting: true,
});
