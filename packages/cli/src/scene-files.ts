import { existsSync, statSync } from 'node:fs';
import type { Scene, SceneError } from '@navgym/scene-contract';
import { loadScene, readSceneFile, saveScene, writeSceneFile } from '@navgym/sqlite-node';

/** Opens the scene that a command was given. */
export function openScene(path: string): Promise<Scene> {
  return nativeOrWasm(
    () => loadScene(path),
    async () => (await import('@navgym/sqlite-web')).loadScene(readSceneFile(path), { name: path }),
  );
}

/** Saves a command's output. A file that is already there is only replaced with `force`. */
export async function storeScene(path: string, scene: Scene, { force = false }: { force?: boolean }): Promise<void> {
  if (!force && existsSync(path) && statSync(path).isFile()) {
    throw new Error(`${path}: the file already exists; add --force to replace it`);
  }
  await nativeOrWasm(
    () => saveScene(path, scene, { overwrite: force }),
    async () => writeSceneFile(path, await bytesOfScene(scene), { overwrite: force }),
  );
}

/** A scene as the bytes of a SQLite file. */
export async function bytesOfScene(scene: Scene): Promise<Uint8Array> {
  return (await import('@navgym/sqlite-web')).saveScene(scene);
}

async function nativeOrWasm<Result>(native: () => Result, wasm: () => Promise<Result>): Promise<Result> {
  try {
    return native();
  } catch (error) {
    if ((error as SceneError).code !== 'NO_DRIVER') throw error;
    return wasm();
  }
}
