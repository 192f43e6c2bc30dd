import { type Identity, identify } from './detect-format.js';
import { importError, quote } from './import-error.js';
import type { ListFolder, MapFile, ReadFile } from './map-import.js';
import { foldName } from './reading/names.js';
import { baseName, resolvePath, splitPath } from './reading/neighbours.js';

/** A file that can refer to others outranks those that may be its tiles, its image or its levels. */
const RANK = { none: 0, image: 1, plain: 2, referring: 3 };

/**
 * Finds the map among files that were dropped or chosen together, and makes a `read` and a `list` that serve the rest.
 * A Tiled world comes before its maps. Throws an `ImportError`: `UNKNOWN_FORMAT` if none is a map, `SEVERAL_MAPS` if it
 * is unclear which.
 */
export function pickMainFile(files: readonly MapFile[]): { file: MapFile; read: ReadFile; list: ListFolder } {
  const found = findMaps(files);
  const worlds = found.filter(({ bytes }) => found.length > 1 && isWorld(identify(bytes)));
  const maps = worlds.length > 0 ? worlds : found;
  if (maps.length === 1) return { file: maps[0], ...neighboursAmong(files, ({ bytes }) => bytes) };
  if (maps.length > 1) {
    const others = maps.slice(1).map(({ name }) => quote(name));
    throw importError('SEVERAL_MAPS', maps[0].name, `open one map at a time; also given: ${others.join(', ')}`);
  }
  const first = files.length > 0 ? identify(files[0].bytes) : undefined;
  throw importError('UNKNOWN_FORMAT', files[0]?.name ?? 'no file', first && !first.format ? first.problem : 'no map');
}

/** The files that could be the map, leaving out those that are more likely its images or levels. */
export function findMaps(files: readonly MapFile[]): MapFile[] {
  const ranks = files.map(({ bytes }) => rankOf(identify(bytes)));
  const best = ranks.reduce((a, b) => Math.max(a, b), RANK.image);
  const maps = files.filter((_, index) => ranks[index] === best);
  // A Moving AI `.scen` brings in its `.map`.
  const scenarios = maps.filter(({ name }) => /\.scen$/i.test(name));
  return scenarios.length > 0 ? scenarios : maps;
}

/**
 * Makes the options `read` and `list` for a set of files, which `bytesOf` opens when they are needed. A path is matched
 * by its longest end, in any letter case, so the files need not keep their folders.
 */
export function neighboursAmong<File extends { name: string }>(
  files: readonly File[],
  bytesOf: (file: File) => Uint8Array | Promise<Uint8Array>,
): { read: ReadFile; list: ListFolder } {
  return {
    read: (path) => {
      const file = closestTo(path, files);
      return file && bytesOf(file);
    },
    list: (folder) =>
      files.filter(({ name }) => (resolvePath(name, '.') || '.') === folder).map(({ name }) => baseName(name)),
  };
}

function isWorld(identity: Identity): boolean {
  return identity.format !== undefined && identity.role === 'world';
}

function rankOf(identity: Identity): number {
  if (!identity.format) return RANK.none;
  if (identity.role !== 'part' && ['tiled', 'ldtk', 'ros'].includes(identity.format)) return RANK.referring;
  return identity.format === 'image' ? RANK.image : RANK.plain;
}

function closestTo<File extends { name: string }>(path: string, files: readonly File[]): File | undefined {
  const partsOf = (name: string): string[] => splitPath(name).map(foldName).reverse();
  const wanted = partsOf(path);
  let best: { file?: File; shared: number } = { shared: 0 };
  for (const file of files) {
    if (file.name === path) return file;
    const parts = partsOf(file.name);
    let shared = 0;
    while (shared < parts.length && parts[shared] === wanted[shared]) shared++;
    if (shared > best.shared) best = { file, shared };
  }
  return best.file;
}
