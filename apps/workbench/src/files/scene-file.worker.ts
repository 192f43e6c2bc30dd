import type { Scene, SceneError } from '@navgym/scene-contract';
import { loadScene, saveScene } from '@navgym/sqlite-web';
import { expose, transfer } from 'comlink';
import wasmUrl from 'sql.js/dist/sql-wasm.wasm?url';

/** The library's message tells a developer where to serve a file from. */
function explain(error: unknown): never {
  if ((error as SceneError).code !== 'NO_DRIVER') throw error;
  throw new Error(
    'The part of this page that reads and writes scenes could not be loaded. Check the connection, and try again.',
  );
}

const sceneFiles = {
  async load(source: File | string, name: string): Promise<Scene> {
    const scene = await loadScene(source, { wasmUrl, name }).catch(explain);
    return transfer(scene, [scene.grid.blocked.buffer, scene.grid.shapeIds.buffer]);
  },

  async save(scene: Scene): Promise<Blob> {
    return new Blob([await saveScene(scene, { wasmUrl }).catch(explain)], { type: 'application/vnd.sqlite3' });
  },
};

export type SceneFiles = typeof sceneFiles;

expose(sceneFiles);
