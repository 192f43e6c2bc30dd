import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The repository's folder. */
export const root: string = fileURLToPath(new URL('..', import.meta.url));

/** The parts of a package.json that the tooling reads. */
export interface Manifest {
  name: string;
  version: string;
  exports: Record<string, string | { import: { default: string } }>;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** Something that users can import. */
export interface EntryPoint {
  /** As written in an import, such as `@navgym/worker/node`. */
  specifier: string;
  /** The folder of its package. */
  folder: string;
  /** Its file in `src/` and in `dist/`, without the extension. */
  stem: string;
}

/** A published package. Its `name` has no scope, and is also the name of its folder. */
export interface Package {
  name: string;
  folder: string;
  manifest: Manifest;
  entryPoints: EntryPoint[];
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

function readPackage(name: string): Package {
  const folder = join(root, 'packages', name);
  const manifest = readManifest(folder);
  const entryPoints = Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === 'string'
      ? []
      : { specifier: manifest.name + path.slice(1), folder, stem: basename(target.import.default, '.js') },
  );
  return { name, folder, manifest, entryPoints };
}

export const packages: Package[] = readdirSync(join(root, 'packages'))
  .filter((name) => !name.startsWith('.'))
  .map(readPackage);

export const entryPoints: EntryPoint[] = packages.flatMap((each) => each.entryPoints);

export const sourceOf = ({ folder, stem }: EntryPoint): string => join(folder, 'src', `${stem}.ts`);

/** Every other entry point must work in a browser. */
export const isForNode = ({ specifier }: EntryPoint): boolean =>
  ['@navgym/sqlite-node', '@navgym/worker/node', '@navgym/worker/node-thread'].includes(specifier);
