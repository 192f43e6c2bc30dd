import { libraryBuild } from '../../tooling/library-build.js';

export default libraryBuild({
  entry: ['src/index.ts', 'src/thread.ts', 'src/node.ts', 'src/node-thread.ts'],
  external: ['node:fs', 'node:path', 'node:worker_threads'],
  removeNodeProtocol: false,
  // Gives the CJS build an import.meta.url to find its thread by.
  shims: true,
});
