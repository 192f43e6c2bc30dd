// Regenerates the README's picture of the built-in scene.
import { fileURLToPath } from 'node:url';
import type { Viewer } from '@navgym/viewer-canvas';
import { servePage } from '../../../packages/viewer-canvas/test/serve-page.js';
import { openPage } from '../../../tooling/chromium.js';

declare const workbench: { viewer: Viewer };

const picture = fileURLToPath(new URL('../../../docs/images/built-in-scene.png', import.meta.url));

function pose(): void {
  const { viewer } = workbench;
  viewer.load(viewer.gym.scene, { agents: 900, roam: true, speed: 7 });
  const { gym, camera } = viewer;
  for (let step = 0; step < 900; step++) gym.step();
  // From the village square, over the bridge, to the middle of the maze.
  const [hero] = gym.agents;
  gym.teleport(hero, { x: 200, y: 237 });
  gym.order(hero, { x: 424, y: 262 });
  camera.lookAt({ x: 292, y: 250 }, 3.2);
}

const site = await servePage(new URL('..', import.meta.url));
try {
  const { page, errors } = await openPage(site.browser, site.url, { viewport: { width: 1500, height: 880 } });
  await page.waitForFunction('window.workbench?.viewer');
  await page.evaluate(pose);
  await page.waitForFunction('workbench.viewer.gym.steps > 1020');
  if (errors.length > 0) throw new Error(errors.join('\n'));
  await page.screenshot({ path: picture });
  console.log(`Wrote ${picture}`);
} finally {
  await site.close();
}
