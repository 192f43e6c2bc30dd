import { SceneError } from '../scene-error.js';

/** The largest scene file, in bytes: 1 GiB. */
export const MAX_SCENE_BYTES = 1024 * 1024 * 1024;

const MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;
// Offsets in the header, from SQLite's "Database File Format".
const PAGE_SIZE = 16;
const WRITE_VERSION = 18;
const READ_VERSION = 19;
const CHANGE_COUNTER = 24;
const PAGE_COUNT = 28;
const PAGE_COUNT_VALID_FOR = 92;
const ROLLBACK_MODE = 1;
const WAL_MODE = 2;

/** Throws a `SceneError` if a file of `size` bytes is over {@link MAX_SCENE_BYTES}. */
export function checkSceneSize(size: number, name: string): void {
  if (size > MAX_SCENE_BYTES) throw new SceneError('TOO_LARGE', name, 'the file is over the limit of 1 GiB');
}

/**
 * Throws a `SceneError` unless a file of `size` bytes that starts with `header` (100 bytes, or all that there is) is a
 * whole SQLite database within the size limit. Returns its journal mode.
 */
export function checkSceneHeader(header: Uint8Array, size: number, name: string): 'rollback' | 'wal' {
  if (size === 0) throw new SceneError('NOT_SQLITE', name, 'the file is empty');
  const start = String.fromCharCode(...header.subarray(0, MAGIC.length));
  if (!MAGIC.startsWith(start)) throw new SceneError('NOT_SQLITE', name, `not a SQLite file${guessKind(start)}`);
  checkSceneSize(size, name);
  const expected = size < HEADER_BYTES ? HEADER_BYTES : declaredSize(header);
  if (size < expected) {
    throw new SceneError('DAMAGED', name, `the file is truncated: it has ${size} bytes and needs at least ${expected}`);
  }
  return header[READ_VERSION] === WAL_MODE ? 'wal' : 'rollback';
}

/**
 * Checks a whole file as {@link checkSceneHeader} does, and returns bytes that SQLite can open in memory: the same
 * array, or for a WAL-mode file a copy marked as needing no log.
 */
export function openableBytes(bytes: Uint8Array, name: string): Uint8Array {
  if (checkSceneHeader(bytes, bytes.length, name) === 'rollback') return bytes;
  return new Uint8Array(bytes).fill(ROLLBACK_MODE, WRITE_VERSION, READ_VERSION + 1);
}

function declaredSize(header: Uint8Array): number {
  const view = new DataView(header.buffer, header.byteOffset, HEADER_BYTES);
  const pageSize = view.getUint16(PAGE_SIZE) === 1 ? 65536 : view.getUint16(PAGE_SIZE);
  const isCountCurrent = view.getUint32(CHANGE_COUNTER) === view.getUint32(PAGE_COUNT_VALID_FOR);
  return pageSize * (isCountCurrent ? view.getUint32(PAGE_COUNT) : 1);
}

/** Names what people most often get in place of the file that they wanted. */
function guessKind(start: string): string {
  if (start.startsWith('version https://')) return ' but a Git LFS pointer; run "git lfs pull"';
  if (start.startsWith('PK\x03\x04') || start.startsWith('\x1f\x8b')) return ' but an archive; unpack it first';
  return /^\s*<(!doctype h|html)/i.test(start) ? ' but a web page' : '';
}
