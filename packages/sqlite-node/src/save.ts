import { randomBytes } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { checkSceneHeader, type Scene, writeScene } from '@navgym/scene-contract';
import type Sqlite from 'better-sqlite3';
import { explainingFailure, pathOf, requireRegularFile } from './file-access.js';
import { lockFile, refuseSideFiles } from './file-lock.js';
import { codeOf, driverOf, hasNativeSqlite, isNoDatabase, nativeSqlite, withDatabase } from './native.js';
import { sideFilesOf } from './side-files.js';

/** Options of {@link saveScene} and {@link writeSceneFile}. */
export interface SaveOptions {
  /** Whether a file that is already there is replaced. Default true. */
  overwrite?: boolean;
}

/**
 * Validates a scene and saves it atomically: after a failure or a kill, the path holds the old scene or the new one,
 * whole. A database that is there is rewritten under SQLite's lock, and refused if another program is using it. It keeps
 * its permissions, and a link to it stays a link. Throws a `SceneError`.
 */
export function saveScene(path: string | URL, scene: Scene, options: SaveOptions = {}): void {
  const name = pathOf(path);
  const Database = nativeSqlite(name);
  const bytes = explainingFailure('written', name, () =>
    withDatabase(new Database(':memory:'), (database) => {
      writeScene(driverOf(database), scene, name);
      return database.serialize();
    }),
  );
  store(name, bytes, options, (locked) => rewrite(locked, scene, name));
}

/**
 * Saves the bytes of a scene file, such as `@navgym/sqlite-web` makes, as atomically as {@link saveScene}. Without the
 * native module it refuses a file that has a `-wal`, `-shm` or `-journal` beside it. Throws a `SceneError`.
 */
export function writeSceneFile(path: string | URL, bytes: Uint8Array, { overwrite }: SaveOptions = {}): void {
  store(pathOf(path), bytes, { overwrite }, () => false);
}

/** `writeInPlace` says whether it did the work. If not, `bytes` take the file's place. */
function store(
  name: string,
  bytes: Uint8Array,
  { overwrite = true }: SaveOptions,
  writeInPlace: (locked: Sqlite.Database) => boolean,
): void {
  checkSceneHeader(bytes, bytes.length, name);
  explainingFailure('written', name, () => {
    const old = statSync(name, { throwIfNoEntry: false });
    if (old) requireRegularFile(old);
    if (!overwrite && lstatSync(name, { throwIfNoEntry: false })) throw new Error('it already exists');
    if (!old) {
      if (!hasNativeSqlite()) refuseSideFiles(name, name, 'NO_DRIVER');
      // Their database is gone, and SQLite would apply them to the new one.
      for (const orphan of sideFilesOf(name)) rmSync(orphan, { force: true });
      return replaceFile(name, bytes, undefined);
    }
    // A rename would replace a write-protected file without complaint.
    accessSync(name, constants.W_OK);
    const file = realpathSync(name);
    const locked = lockFile(file, name);
    try {
      if (locked && writeInPlace(locked)) return;
      // Windows renames over no file that is open, which is a lock in itself.
      if (process.platform === 'win32') locked?.close();
      replaceFile(file, bytes, old.mode);
    } finally {
      locked?.close();
    }
  });
}

/**
 * Swaps all that a database holds for a scene, in one transaction. A connection that is idle holds no lock, and this way
 * it finds the new scene instead of a deleted file. Gives false if the old content is too damaged or odd to drop.
 */
function rewrite(database: Sqlite.Database, scene: Scene, name: string): boolean {
  try {
    database.exec('PRAGMA foreign_keys = OFF');
    database.transaction(() => {
      const contents = database.prepare<[], { type: string; name: string }>(
        "SELECT type, name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'",
      );
      for (const item of contents.all()) database.exec(`DROP ${item.type} "${item.name.replaceAll('"', '""')}"`);
      writeScene(driverOf(database), scene, name);
    })();
  } catch (error) {
    if (isNoDatabase(error) || codeOf(error) === 'SQLITE_ERROR') return false;
    throw error;
  }
  try {
    database.exec('VACUUM');
  } catch {
    // The scene is saved, and the file is only larger than it need be.
  }
  return true;
}

function replaceFile(file: string, bytes: Uint8Array, mode: number | undefined): void {
  const draft = join(dirname(file), `.navgym-${randomBytes(6).toString('hex')}.tmp`);
  const descriptor = openSync(draft, 'wx');
  try {
    fillAndClose(descriptor, bytes, mode);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function fillAndClose(descriptor: number, bytes: Uint8Array, mode: number | undefined): void {
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    writeFileSync(descriptor, bytes);
    // Otherwise a power cut could keep the rename and lose the contents.
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
