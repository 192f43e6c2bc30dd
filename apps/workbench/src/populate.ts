import { type Gym, type GymOptions, outsideShapeId } from '@navgym/gym';
import type { Scene } from '@navgym/scene-contract';
import type { Viewer } from '@navgym/viewer-canvas';

/** The open ground for each roaming agent, in squares as wide as its body or as a cell, whichever is more. */
const SQUARES_PER_ROAMER = 130;
/** Longer trips would keep the planner busy on a huge map, and never be seen to end. */
const LONGEST_ROAM_CELLS = 700;
const MOST_AGENTS_AT_START = 500;
/** On a larger map a one-cell wall is hard to see from afar. */
const LARGEST_MAP_FOR_FINE_BRUSH = 128;
/** The built-in scene opens near enough to see single agents steer. */
const OPENING_PIXELS_PER_CELL = 4;
/** Brisk enough to cross the built-in scene in a minute or so. */
const OPENING_SPEED = 7;

export function gymOptionsFor({ grid: { width, height, cellSize } }: Scene): GymOptions {
  return Math.max(width, height) > LONGEST_ROAM_CELLS * 2 ? { roamRadius: LONGEST_ROAM_CELLS * cellSize } : {};
}

/** Brings a scene that has just been loaded to life, with a crowd that suits its size. */
export function populate(viewer: Viewer): void {
  const { gym } = viewer;
  const { width, height, cellSize } = gym.grid;
  viewer.configure({ paused: false, brushSize: Math.max(width, height) > LARGEST_MAP_FOR_FINE_BRUSH ? 2 : 1 });
  const squares = cellsOfLevel(gym) / Math.max(1, (2 * gym.settings.radius) / cellSize) ** 2;
  const wanted = Math.min(MOST_AGENTS_AT_START, 1 + Math.ceil(squares / SQUARES_PER_ROAMER));
  gym.spawn(Math.max(0, wanted - gym.agents.length), { around: gym.agents[0] });
}

function cellsOfLevel({ scene, grid, density }: Gym): number {
  const outsideId = outsideShapeId(scene);
  if (outsideId === undefined) return density.openCells;
  let count = 0;
  for (let cell = 0; cell < grid.blocked.length; cell++)
    if (!grid.blocked[cell] && grid.shapeIds[cell] !== outsideId) count++;
  return count;
}

export function stageBuiltIn({ gym, camera }: Viewer): void {
  const [hero] = gym.agents;
  const { x, y } = camera.center;
  gym.speed = OPENING_SPEED;
  gym.setRoaming(hero, true);
  camera.lookAt({ x: (hero.x + x) / 2, y: (hero.y + y) / 2 }, OPENING_PIXELS_PER_CELL);
}
