import type { Scene } from '@navgym/scene-contract';
import { loadScene, saveScene } from '@navgym/sqlite-web';
import wasmUrl from 'sql.js/dist/sql-wasm.wasm?url';

/** Time for the browser to start reading a download before its bytes are let go. */
const DOWNLOAD_GRACE_MS = 60_000;

export function readSceneFile(file: File): Promise<Scene> {
  return loadScene(file, { wasmUrl });
}

/** Only this page's own origin, so that a link cannot make the page fetch from elsewhere. */
export async function fetchScene(address: string): Promise<Scene> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (url?.origin !== location.origin) throw new Error(`${address}: ?scene= must name a file on this page's own site`);
  return loadScene(url, { wasmUrl, name: address });
}

export async function downloadScene(scene: Scene): Promise<void> {
  const href = URL.createObjectURL(
    new Blob([await saveScene(scene, { wasmUrl })], { type: 'application/vnd.sqlite3' }),
  );
  const download = `${scene.metadata.sceneId.slice(0, 100) || 'scene'}.sqlite`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}
