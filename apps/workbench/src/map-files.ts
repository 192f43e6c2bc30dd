import {
  type ImportOptions,
  importMap,
  isImportError,
  MAX_MAP_FILE_BYTES,
  type MapFile,
  pickMainFile,
} from '@navgym/importers';
import type { Opened, Question } from './opening.js';

const MEGABYTE = 1024 * 1024;

/** Imports the one map among some files. The others are its tilesets, images or levels. */
export async function openMapFiles(files: File[]): Promise<Opened | Question> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_MAP_FILE_BYTES) {
    const names = files.map(({ name }) => name).join(', ');
    throw new Error(`${names}: a map's files may hold at most ${MAX_MAP_FILE_BYTES / MEGABYTE} MB in all`);
  }
  const contents = files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }));
  const { file, read } = pickMainFile(await Promise.all(contents));
  return openMap(file, { read });
}

async function openMap(file: MapFile, options: ImportOptions): Promise<Opened | Question> {
  try {
    const { scene, walls, blockedCount, notes } = await importMap(file, options);
    const summary = `${file.name}: ${blockedCount.toLocaleString('en-US')} blocked cells, from ${walls}.`;
    return { scene, remarks: [summary, ...notes].join('\n') };
  } catch (error) {
    if (!isImportError(error)) throw error;
    if (error.code === 'MISSING_FILE') {
      throw new Error(`${error.message}\nDrop or select it together with the map.`, { cause: error });
    }
    if (error.candidates.length === 0) throw error;
    const answers = error.candidates.map(({ label, options: chosen }) => ({
      label,
      open: () => openMap(file, { ...options, ...chosen }),
    }));
    return { question: error.summary, answers };
  }
}
