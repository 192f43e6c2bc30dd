import type { Stats } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { SceneError } from '@navgym/scene-contract';

export function pathOf(path: string | URL): string {
  if (path instanceof URL) return fileURLToPath(path);
  if (typeof path === 'string' && path !== '') return path;
  const shown = path === '' ? '""' : ArrayBuffer.isView(path) ? 'bytes' : Array.isArray(path) ? 'a list' : String(path);
  const message = `path must be a file's path or URL, got ${shown}`;
  throw Object.assign(new RangeError(message), { code: 'INVALID_ARGUMENT' });
}

export function requireRegularFile(stats: Stats): void {
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
}

/** Runs `work`, and turns whatever the file system or SQLite throws into a `SceneError` about `name`. */
export function explainingFailure<Result>(action: 'read' | 'written', name: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof SceneError) throw cause;
    const { code, errno = 0, message } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' && action === 'read') throw new SceneError('NOT_FOUND', name, 'no such file', { cause });
    const reason = code === 'ENOENT' ? 'its folder does not exist' : (getSystemErrorMap().get(errno)?.[1] ?? message);
    throw new SceneError(action === 'read' ? 'UNREADABLE' : 'UNWRITABLE', name, `cannot be ${action}: ${reason}`, {
      cause,
    });
  }
}
