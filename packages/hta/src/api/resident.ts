import { WalkView } from '@navgym/grid';
import type { Settings } from '../agents/surroundings.js';
import { findPath } from '../queries/find-path.js';
import { PathWriter } from '../queries/path-result.js';
import { WorldState } from '../tick/world-state.js';

let resident: object[] | undefined;

/**
 * Keeps one tiny world alive for good. Engines drop the layouts of classes that have no instances left, and all the code
 * compiled for them, so without it a game would run unoptimised for a while after each change of level.
 */
export function keepResidentWorld(settings: Settings): void {
  if (resident) return;
  const world = new WorldState(WalkView.fromRows(['...#.', '.#.#.', '...#.']), { ...settings });
  findPath(world, { x: 0.5, y: 1.5 }, { x: 2.5, y: 1.5 }, {});
  world.views.landmarks.table(world.queryBody.view.graph);
  resident = [world, new PathWriter(world.queryBody)];
}
