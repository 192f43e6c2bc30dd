import { MAX_SCENE_CELLS } from '@navgym/scene-contract';
import { importError } from '../import-error.js';
import type { MapFile } from '../map-import.js';

/** The largest map or neighbouring file that is read: 256 MiB. */
export const MAX_MAP_FILE_BYTES = 256 * 1024 * 1024;

/** Each line and each value of a line is an object while a file is read, so these bound the memory that it takes. */
const MAX_LINES = 1024 * 1024;
const MAX_LINE_CHARACTERS = 16 * 1024 * 1024;

export function requireLineLimits(file: string, lineCount: number, lineLength: number): void {
  if (lineCount > MAX_LINES)
    throw importError('MAP_TOO_LARGE', file, `the file has over ${MAX_LINES} lines, the limit`);
  if (lineLength <= MAX_LINE_CHARACTERS) return;
  throw importError('MAP_TOO_LARGE', file, `a line has ${lineLength} characters; the limit is ${MAX_LINE_CHARACTERS}`);
}

export function requireFileSize({ name, bytes }: MapFile): void {
  if (bytes.length <= MAX_MAP_FILE_BYTES) return;
  throw importError('MAP_TOO_LARGE', name, `the file has ${bytes.length} bytes; the limit is 256 MiB`);
}

export function requireGridSize(file: string, width: number, height: number): void {
  if (width * height <= MAX_SCENE_CELLS) return;
  const limit = `${MAX_SCENE_CELLS} cells (8192×8192)`;
  throw importError('MAP_TOO_LARGE', file, `the map needs ${width}×${height} cells; the limit is ${limit}`);
}
