import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packages, readManifest, root } from '../tooling/packages.js';

/** Gives a folder the built packages, and the libraries that the examples and benchmarks use. */
export function linkModules(project: string) {
  const modules = new Map([['@types/node', join(root, 'node_modules', '@types', 'node')]]);
  for (const folder of [root, join(root, 'bench'), join(root, 'examples')]) {
    const { dependencies, devDependencies } = readManifest(folder);
    for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
      modules.set(name, join(folder, 'node_modules', name));
    }
  }
  for (const { manifest, folder } of packages) modules.set(manifest.name, folder);
  for (const [name, target] of modules) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(target), link, 'junction');
  }
}
