import { WalkView } from '@navgym/hta';
import { openWorld } from '@navgym/worker';
import { journey } from './journey.js';

async function main(): Promise<void> {
  const worker = new Worker(new URL('@navgym/worker/thread', import.meta.url), { type: 'module' });
  const world = await openWorld(worker, WalkView.fromRows(['....']));
  const path = await world.findPath({ x: 0.5, y: 0.5 }, { x: 3.5, y: 0.5 });
  document.body.textContent = `${await journey()}, ${path.status} in a thread`;
}

void main();
