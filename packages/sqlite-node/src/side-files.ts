// SQLite keeps recent changes in FILE-wal, and the way back from an unfinished change in FILE-journal. A database with
// either is only whole together with it, and SQLite would apply either to any other database put in its place.
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { checkSceneSize, SceneError } from '@navgym/scene-contract';
import { readHeader } from './file-access.js';
import { nativeSqlite, withDatabase } from './native.js';

const LOG_SUFFIXES = ['-wal', '-journal'];
const COPY_ATTEMPTS = 5;
const LOCK_WAIT_MS = 500;

/** The suffixes of the logs beside a file that hold something. A finished log is empty or starts with zeros. */
export function pendingLogs(file: string): string[] {
  return LOG_SUFFIXES.filter((suffix) => existsSync(file + suffix) && readHeader(file + suffix)[0] > 0);
}

/** The last committed state of a file with pending logs. SQLite works it out on copies, to leave the originals alone. */
export function recoveredBytes(file: string, name: string): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'navgym-'));
  try {
    const copy = join(folder, basename(file));
    copyWithLogs(file, copy, name);
    foldLogs(copy, name);
    return readFileSync(copy);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Makes a file that is about to be replaced whole by itself, so that there is no moment when a kill would hurt. */
export function clearSideFiles(file: string, name: string): void {
  if (existsSync(file) && pendingLogs(file).length > 0) foldLogs(file, name);
  for (const suffix of [...LOG_SUFFIXES, '-shm']) rmSync(file + suffix, { force: true });
}

function copyWithLogs(file: string, copy: string, name: string): void {
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = fingerprint(file);
    for (const suffix of LOG_SUFFIXES) rmSync(copy + suffix, { force: true });
    try {
      for (const suffix of ['', ...pendingLogs(file)]) {
        checkSceneSize(statSync(file + suffix).size, name + suffix);
        writeFileSync(copy + suffix, readFileSync(file + suffix));
      }
    } catch (error) {
      if (fingerprint(file) === before) throw error;
    }
    if (fingerprint(file) === before) return;
  }
  throw new Error('another program keeps changing it');
}

function fingerprint(file: string): string {
  return ['', ...LOG_SUFFIXES]
    .map((suffix) => statSync(file + suffix, { bigint: true, throwIfNoEntry: false }))
    .map((stats) => `${stats?.size} ${stats?.mtimeNs}`)
    .join();
}

function foldLogs(file: string, name: string): void {
  try {
    const Database = nativeSqlite(name);
    withDatabase(new Database(file, { timeout: LOCK_WAIT_MS }), (database) => {
      database.exec('PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; ROLLBACK');
    });
  } catch (cause) {
    const { code = '' } = cause as { code?: string };
    // There is nothing to recover in such a file. A reader reports it, and a writer replaces it.
    if (code === 'SQLITE_NOTADB' || code.startsWith('SQLITE_CORRUPT')) return;
    if (code.startsWith('SQLITE_BUSY')) throw new Error('another program has it open', { cause });
    if (code !== 'NO_DRIVER') throw cause;
    const reason = `part of it is in ${basename(file)}${pendingLogs(file)[0]}, which needs better-sqlite3`;
    throw new SceneError('NO_DRIVER', name, `${reason}; close the program that has it open, or run VACUUM on it`, {
      cause,
    });
  }
}
