// SQLite keeps recent changes in FILE-wal, and the way back from an unfinished change in FILE-journal. A database with
// either is only whole together with it, and SQLite would apply either to any other database put in its place.
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { checkSceneSize, SceneError } from '@navgym/scene-contract';
import { readKeepingLocks } from './descriptors.js';
import { codeOf, isNoDatabase, nativeSqlite, withDatabase } from './native.js';

const LOG_SUFFIXES = ['-wal', '-journal'];
const READ_ATTEMPTS = 5;

/** The paths of the files that SQLite has put beside a database. */
export function sideFilesOf(file: string): string[] {
  return [...LOG_SUFFIXES, '-shm'].map((suffix) => file + suffix).filter((path) => existsSync(path));
}

/** The suffixes of the logs beside a file that hold something. A finished log is empty or starts with zeros. */
export function pendingLogs(file: string): string[] {
  return LOG_SUFFIXES.filter((suffix) => existsSync(file + suffix) && readKeepingLocks(file + suffix, 1)[0] > 0);
}

/** The last committed state of a file. SQLite applies any logs to a copy, to leave the originals alone. */
export function committedBytes(file: string, name: string): Uint8Array {
  const parts = readAtOneMoment(file, name);
  if (parts.length === 1) return parts[0].bytes;
  const folder = mkdtempSync(join(tmpdir(), 'navgym-'));
  try {
    const copy = join(folder, 'copy');
    for (const { suffix, bytes } of parts) writeFileSync(copy + suffix, bytes);
    applyLogs(copy, name, basename(file) + parts[1].suffix);
    return readFileSync(copy);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The file, then its pending logs. */
function readAtOneMoment(file: string, name: string): { suffix: string; bytes: Uint8Array }[] {
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const before = fingerprint(file);
    try {
      const parts = ['', ...pendingLogs(file)].map((suffix) => {
        checkSceneSize(statSync(file + suffix).size, name + suffix);
        return { suffix, bytes: readKeepingLocks(file + suffix) };
      });
      if (fingerprint(file) === before) return parts;
    } catch (error) {
      if (fingerprint(file) === before) throw error;
    }
  }
  throw new Error('another program keeps changing it');
}

function fingerprint(file: string): string {
  return ['', ...LOG_SUFFIXES]
    .map((suffix) => statSync(file + suffix, { bigint: true, throwIfNoEntry: false }))
    .map((stats) => `${stats?.size} ${stats?.mtimeNs}`)
    .join();
}

function applyLogs(copy: string, name: string, logName: string): void {
  try {
    const Database = nativeSqlite(name);
    withDatabase(new Database(copy), (database) => {
      database.exec('PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; ROLLBACK');
    });
  } catch (cause) {
    // There is nothing to recover in such a file, and the reader says what is wrong with it.
    if (isNoDatabase(cause)) return;
    if (codeOf(cause) !== 'NO_DRIVER') throw cause;
    const reason = `part of it is in ${logName}, which needs better-sqlite3`;
    throw new SceneError('NO_DRIVER', name, `${reason}; close the program that has it open, or run VACUUM on it`, {
      cause,
    });
  }
}
