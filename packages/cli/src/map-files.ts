import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import type { ImportOptions, ImportResult } from '@navgym/importers';
import { printable } from '@navgym/scene-contract';

/**
 * Imports a map with its neighbouring files, and prints the notes. Candidates are listed as options to type.
 * With `mayHaveNoWalls`, a map whose walls are unclear is imported without any.
 */
export async function importMapFile(
  path: string,
  options: ImportOptions,
  { mayHaveNoWalls = false } = {},
): Promise<ImportResult> {
  const { commandLineFlags, importMap, isImportError, MAX_MAP_FILE_BYTES } = await import('@navgym/importers');
  const read = (name: string): Uint8Array | undefined => {
    const stats = statSync(name, { throwIfNoEntry: false });
    // A pipe or a device might never end.
    if (stats && !stats.isFile()) throw new Error(`${name}: not a regular file`);
    if (stats && stats.size > MAX_MAP_FILE_BYTES) {
      throw new Error(`${name}: the file has ${stats.size} bytes; the limit is ${MAX_MAP_FILE_BYTES}`);
    }
    return stats && readFileSync(name);
  };
  const bytes = read(path);
  if (!bytes) throw new Error(`${path}: no such file`);
  try {
    const readNeighbour = (name: string): Uint8Array | undefined => {
      const found = read(name);
      if (found) noteIfOutside(name, path);
      return found;
    };
    const list = (folder: string): string[] => readdirSync(folder);
    const result = await importMap({ name: path, bytes }, { ...options, read: readNeighbour, list });
    for (const note of result.notes) console.error(`note: ${printable(note)}`);
    return result;
  } catch (error) {
    if (!isImportError(error) || error.candidates.length === 0) throw error;
    if (mayHaveNoWalls && error.code === 'CHOICE_NEEDED') return importMapFile(path, { ...options, walls: ['none'] });
    const flags = error.candidates.map((candidate) => printable(commandLineFlags(candidate.options)));
    const width = flags.reduce((widest, { length }) => Math.max(widest, length), 0);
    const lines = error.candidates.map(({ label }, index) => `  ${flags[index].padEnd(width)}  ${label}`);
    throw new Error([`${error.summary}. Try:`, ...lines].join('\n'));
  }
}

/** A map from someone else can name any file, and what it holds may end up in the scene. */
function noteIfOutside(name: string, map: string): void {
  const file = realpathSync(name);
  const way = relative(realpathSync(dirname(map)), file);
  if (way.split(sep)[0] !== '..' && !isAbsolute(way)) return;
  console.error(`note: ${printable(`${map} refers to a file outside its folder: ${file}`)}`);
}
