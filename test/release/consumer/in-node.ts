import { WalkView } from '@navgym/hta';
import { SceneBuilder } from '@navgym/scene-contract';
import { loadScene, saveScene } from '@navgym/sqlite-web';
import { openWorld } from '@navgym/worker/node';
import { journey } from './journey.js';

async function main(): Promise<void> {
  const scene = await loadScene(await saveScene(new SceneBuilder({ rows: ['....'] }).build()));
  const world = await openWorld(WalkView.fromBlocked(scene.grid));
  const path = await world.findPath({ x: 0.5, y: 0.5 }, { x: 3.5, y: 0.5 });
  world.close();
  console.log(`${await journey()}, ${path.status} in a thread`);
}

void main();
