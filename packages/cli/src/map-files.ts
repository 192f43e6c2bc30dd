import { readFileSync, statSync } from 'node:fs';
import type { ImportOptions, ImportResult } from '@navgym/importers';
import { printable } from '@navgym/scene-contract';
import { flagsOf } from './map-options.js';

/** Imports a map with its neighbouring files, and prints the notes. Candidates are listed as options to type. */
export async function importMapFile(path: string, options: ImportOptions): Promise<ImportResult> {
  const { importMap, isImportError, MAX_MAP_FILE_BYTES } = await import('@navgym/importers');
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
    const result = await importMap({ name: path, bytes }, { ...options, read });
    for (const note of result.notes) console.error(`note: ${printable(note)}`);
    return result;
  } catch (error) {
    if (!isImportError(error) || error.candidates.length === 0) throw error;
    const flags = error.candidates.map((candidate) => printable(flagsOf(candidate.options)));
    const width = flags.reduce((widest, { length }) => Math.max(widest, length), 0);
    const lines = error.candidates.map(({ label }, index) => `  ${flags[index].padEnd(width)}  ${label}`);
    throw new Error([`${error.summary}. Try:`, ...lines].join('\n'));
  }
}
