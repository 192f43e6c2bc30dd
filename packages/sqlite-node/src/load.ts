import { realpathSync, statSync } from 'node:fs';
import { checkSceneHeader, openableBytes, readScene, type Scene } from '@navgym/scene-contract';
import type Sqlite from 'better-sqlite3';
import { isOpenInThisProcess, readKeepingLocks } from './descriptors.js';
import { explainingFailure, pathOf, requireRegularFile } from './file-access.js';
import { driverOf, nativeSqlite, withDatabase } from './native.js';
import { committedBytes, pendingLogs } from './side-files.js';

const HEADER_BYTES = 100;

/**
 * Loads and validates a scene. Nothing in its folder is created or changed, whatever its journal mode. Throws a
 * `SceneError` that names the file and the cause.
 */
export function loadScene(path: string | URL): Scene {
  const name = pathOf(path);
  return explainingFailure('read', name, () =>
    withDatabase(openReadOnly(name), (database) => {
      // One transaction, so that all tables come from the same moment.
      database.exec('BEGIN');
      return readScene(driverOf(database), name);
    }),
  );
}

/**
 * Returns a scene file as bytes that stand alone, with anything committed to a `-wal` beside it included. Only such a
 * log needs the native module. Throws a `SceneError` unless it is a whole SQLite file; the tables are not checked.
 */
export function readSceneFile(path: string | URL): Uint8Array {
  const name = pathOf(path);
  return explainingFailure('read', name, () => openableBytes(committedBytes(inspect(name).file, name), name));
}

function inspect(name: string): { file: string; state: 'rollback' | 'wal' | 'pending' } {
  const stats = statSync(name);
  requireRegularFile(stats);
  // Logs lie beside the real file, not beside a link to it.
  const file = realpathSync(name);
  return {
    file,
    state:
      pendingLogs(file).length > 0
        ? 'pending'
        : checkSceneHeader(readKeepingLocks(file, HEADER_BYTES), stats.size, name),
  };
}

function openReadOnly(name: string): Sqlite.Database {
  const { file, state } = inspect(name);
  const Database = nativeSqlite(name);
  // better-sqlite3 trims a path, and even a read-only connection to a WAL-mode file creates -wal and -shm beside it.
  // Closing it would drop the locks that a second copy of SQLite holds in this process.
  const opensCleanly = state === 'rollback' && file === file.trim() && !isOpenInThisProcess(file);
  if (opensCleanly) return new Database(file, { readonly: true, fileMustExist: true });
  const bytes = readSceneFile(name);
  return new Database(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { readonly: true });
}
