import { SceneBuilder } from '@navgym/scene-contract';
import { loadScene, saveScene } from '@navgym/sqlite-web';
import wasmUrl from 'sql.js/dist/sql-wasm.wasm?url';

/** Fails once with a wrong `wasmUrl`, then saves a scene and loads it from a File and from a URL. */
export async function roundTrip() {
  const scene = new SceneBuilder({ rows: ['#..', '..#'] }).build();
  const wrongWasm = await saveScene(scene, { wasmUrl: '/index.html' }).catch((error) => error.code);
  const file = new File([await saveScene(scene, { wasmUrl })], 'tiny.sqlite');
  const loaded = [await loadScene(file), await loadScene(URL.createObjectURL(file))];
  return { wrongWasm, cells: loaded.map(({ grid }) => grid.blocked.join('')) };
}
