import { libraryBuild } from '../../tooling/library-build.js';

export default libraryBuild({
  entry: ['src/navgym.ts'],
  format: 'esm',
  platform: 'node',
  dts: false,
});
