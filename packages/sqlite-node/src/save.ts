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
import { explainingFailure, pathOf, requireRegularFile } from './file-access.js';
import { driverOf, nativeSqlite, withDatabase } from './native.js';
import { clearSideFiles } from './side-files.js';

/** Options of {@link saveScene} and {@link writeSceneFile}. */
export interface SaveOptions {
  /** Whether a file that is already there is replaced. Default true. */
  overwrite?: boolean;
}

/**
 * Validates a scene and saves it atomically: after a failure or a kill, the path holds the old file or the new one,
 * whole. A replaced file keeps its permissions, and a link to it stays a link. Throws a `SceneError`.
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
  writeSceneFile(name, bytes, options);
}

/**
 * Saves the bytes of a scene file, such as `@navgym/sqlite-web` makes, as atomically as {@link saveScene}. The native
 * module is only needed to replace a file that has a `-wal` or `-journal` beside it. Throws a `SceneError`.
 */
export function writeSceneFile(path: string | URL, bytes: Uint8Array, { overwrite = true }: SaveOptions = {}): void {
  const name = pathOf(path);
  checkSceneHeader(bytes, bytes.length, name);
  explainingFailure('written', name, () => {
    const old = statSync(name, { throwIfNoEntry: false });
    if (old) requireRegularFile(old);
    if (!overwrite && lstatSync(name, { throwIfNoEntry: false })) throw new Error('it already exists');
    // A rename would replace a write-protected file without complaint.
    if (old) accessSync(name, constants.W_OK);
    const file = old ? realpathSync(name) : name;
    const draft = join(dirname(file), `.navgym-${randomBytes(6).toString('hex')}.tmp`);
    const descriptor = openSync(draft, 'wx');
    try {
      fillAndClose(descriptor, bytes, old?.mode);
      clearSideFiles(file, name);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  });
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
