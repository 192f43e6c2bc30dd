import { identify } from './detect-format.js';
import { importError, quote } from './import-error.js';
import type { MapFile, ReadFile } from './map-import.js';
import { foldName } from './reading/names.js';
import { splitPath } from './reading/neighbours.js';

/**
 * Finds the map among files that were dropped or chosen together, and makes a `read` that serves the rest. A path is
 * matched by its longest end, in any letter case, so the files need not keep their folders. Throws an `ImportError`:
 * `UNKNOWN_FORMAT` if none is a map, `SEVERAL_MAPS` if it is unclear which.
 */
export function pickMainFile(files: readonly MapFile[]): { file: MapFile; read: ReadFile } {
  const identities = files.map(({ bytes }) => identify(bytes));
  const ranks = identities.map((identity) => {
    if (!identity.format) return 0;
    // A file that can refer to others outranks those that may be its tiles, its image or its levels.
    return !identity.isPart && ['tiled', 'ldtk', 'ros'].includes(identity.format)
      ? 3
      : identity.format === 'image'
        ? 1
        : 2;
  });
  const best = ranks.reduce<number>((a, b) => Math.max(a, b), 1);
  const maps = withoutQueriedMaps(files.filter((_, index) => ranks[index] === best));
  if (maps.length === 1) return { file: maps[0], read: (path) => closestTo(path, files)?.bytes };
  if (maps.length > 1) {
    const others = maps.slice(1).map(({ name }) => quote(name));
    throw importError('SEVERAL_MAPS', maps[0].name, `open one map at a time; also given: ${others.join(', ')}`);
  }
  const [first] = identities;
  throw importError('UNKNOWN_FORMAT', files[0]?.name ?? 'no file', first && !first.format ? first.problem : 'no map');
}

/** A Moving AI `.scen` brings in its `.map`. */
function withoutQueriedMaps(maps: MapFile[]): MapFile[] {
  const scenarios = maps.filter(({ name }) => /\.scen$/i.test(name));
  return scenarios.length > 0 ? scenarios : maps;
}

function closestTo(path: string, files: readonly MapFile[]): MapFile | undefined {
  const partsOf = (name: string): string[] => splitPath(name).map(foldName).reverse();
  const wanted = partsOf(path);
  let best: { file?: MapFile; shared: number } = { shared: 0 };
  for (const file of files) {
    if (file.name === path) return file;
    const parts = partsOf(file.name);
    let shared = 0;
    while (shared < parts.length && parts[shared] === wanted[shared]) shared++;
    if (shared > best.shared) best = { file, shared };
  }
  return best.file;
}
