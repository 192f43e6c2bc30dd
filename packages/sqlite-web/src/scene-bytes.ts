import { checkSceneSize, openableBytes, readScene, type Scene, writeScene } from '@navgym/scene-contract';
import { startEngine, withDriver } from './engine.js';
import { bytesOf, nameOf, type SceneSource } from './source.js';

/** Where SQLite itself comes from. */
export interface WasmOptions {
  /**
   * The address of `sql.js/dist/sql-wasm.wasm`; in Node also a path. Node needs none, and a bundled page does. Only
   * the first call that starts SQLite uses it.
   */
  wasmUrl?: URL | string;
}

/** Options of {@link loadScene}. */
export interface LoadOptions extends WasmOptions {
  /** What errors call the scene. Default: the file's name or the URL, or else "scene". */
  name?: string;
}

/** Loads and validates a scene. The source is not changed. Rejects with a `SceneError` that names it and the cause. */
export async function loadScene(source: SceneSource, options: LoadOptions = {}): Promise<Scene> {
  const { wasmUrl, name = nameOf(source) } = options;
  const bytes = openableBytes(await bytesOf(source, name), name);
  const { Database } = await startEngine(wasmUrl, name);
  return withDriver(new Database(bytes), (driver) => readScene(driver, name));
}

/** Returns the bytes of a scene file. Rejects with a `SceneError` that lists the violations of an invalid scene. */
export async function saveScene(scene: Scene, { wasmUrl }: WasmOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  const name = scene?.metadata?.sceneId ?? 'scene';
  const { Database } = await startEngine(wasmUrl, name);
  const database = new Database();
  return withDriver(database, (driver) => {
    writeScene(driver, scene, name);
    const bytes = database.export() as Uint8Array<ArrayBuffer>;
    checkSceneSize(bytes.length, name);
    return bytes;
  });
}
