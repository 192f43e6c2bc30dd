import { existsSync, statSync } from 'node:fs';
import { printable, type Scene, type SceneError } from '@navgym/scene-contract';
import { loadScene, readSceneFile, saveScene, writeSceneFile } from '@navgym/sqlite-node';
import { importMapFile } from './map-files.js';
import { importOptionsOf, type MapFlags } from './map-options.js';

/** A damaged file with such a name is reported as a scene, not tried as a map. */
const SCENE_NAME = /\.(sqlite3?|db)$/i;

/** Opens the scene that a command was given, or imports it if it is a map. */
export async function openScene(path: string, flags: MapFlags): Promise<Scene> {
  const options = importOptionsOf(flags);
  try {
    const scene = await loadSceneFile(path);
    const unused = Object.keys(options).length > 0 && (await import('@navgym/importers')).commandLineFlags(options);
    if (unused) console.error(`note: ${printable(`${unused} has no effect on a scene file`)}`);
    return scene;
  } catch (error) {
    if ((error as SceneError).code !== 'NOT_SQLITE' || SCENE_NAME.test(path)) throw error;
  }
  const { scene, format, walls } = await importMapFile(path, options);
  console.error(`note: ${printable(`imported ${path} (${format}); walls: ${walls}`)}`);
  return scene;
}

function loadSceneFile(path: string): Promise<Scene> {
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
