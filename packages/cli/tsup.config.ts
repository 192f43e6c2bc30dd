import { cp } from 'node:fs/promises';
import { libraryBuild } from '../../tooling/library-build.js';

export default libraryBuild({
  entry: ['src/navgym.ts'],
  format: 'esm',
  platform: 'node',
  dts: false,
  onSuccess: () => cp('node_modules/@navgym/workbench/dist', 'dist/workbench', { recursive: true }),
});
