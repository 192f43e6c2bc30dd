import { basename } from 'node:path';
import { SceneError } from '@navgym/scene-contract';
import type Sqlite from 'better-sqlite3';
import { isOpenInThisProcess } from './descriptors.js';
import { codeOf, isNoDatabase, nativeSqlite } from './native.js';
import { sideFilesOf } from './side-files.js';

const LOCK_WAIT_MS = 500;
const IN_USE = 'another program has it open';

/**
 * Takes SQLite's exclusive lock on a file, which lasts until the connection is closed, and folds its logs into it.
 * Throws if the file is in use. Gives nothing if SQLite cannot lock it and no side file suggests that it is in use.
 */
export function lockFile(file: string, name: string): Sqlite.Database | undefined {
  // A second copy of SQLite in this process would not feel the lock.
  if (sideFilesOf(file).length > 0 && isOpenInThisProcess(file)) throw new Error(IN_USE);
  let database: Sqlite.Database | undefined;
  try {
    const Database = nativeSqlite(name);
    // better-sqlite3 trims a path, and would lock another file.
    if (file !== file.trim()) return void refuseSideFiles(file, name, 'UNWRITABLE');
    database = new Database(file, { timeout: LOCK_WAIT_MS, fileMustExist: true });
    // Leaving WAL mode fails while any other connection is open, even an idle one.
    return database.exec('PRAGMA journal_mode = DELETE; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
  } catch (cause) {
    database?.close();
    if (codeOf(cause).startsWith('SQLITE_BUSY')) throw new Error(IN_USE, { cause });
    if (codeOf(cause) !== 'NO_DRIVER' && !isNoDatabase(cause)) throw cause;
    return void refuseSideFiles(file, name, isNoDatabase(cause) ? 'UNWRITABLE' : 'NO_DRIVER');
  }
}

/** Without a lock, nothing tells a side file that a crash left from one that is in use. */
export function refuseSideFiles(file: string, name: string, code: 'UNWRITABLE' | 'NO_DRIVER'): void {
  const [sideFile] = sideFilesOf(file);
  if (sideFile === undefined) return;
  const reason = `cannot be written: ${basename(sideFile)} lies beside it, so another program may have it open`;
  throw new SceneError(code, name, `${reason}; close that program, or save under another name`);
}
