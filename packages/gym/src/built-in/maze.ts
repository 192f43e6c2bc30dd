import type { Point } from '@navgym/grid';
import { BUILDINGS, erect } from './buildings.js';
import { HEDGE, LAWN, PAVING } from './palette.js';
import { forPlot, type Sketch, squareAround } from './sketch.js';

/** Junctions from the middle one to the edge. */
const RINGS = 6;
const HALF_PATH = 2;
const PITCH = 6;
/** The share of dead ends that are opened, so that one guard cannot shut half of the maze. */
const LOOP_CHANCE = 0.2;
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

export const MAZE_HALF_SIDE = (RINGS + 1) * PITCH - HALF_PATH;

/** A hedge maze with a fountain in the middle, and gates to the north, south and west. */
export function drawMaze(sketch: Sketch, center: Point): void {
  const { chance } = sketch;
  sketch.claim(squareAround(center, MAZE_HALF_SIDE + 4));
  forPlot(squareAround(center, MAZE_HALF_SIDE), (cell) => sketch.paint(cell, HEDGE));

  /** Junctions are at whole coordinates, and the hedges between them at halves. */
  function clear(x: number, y: number): void {
    const middle = { x: center.x + x * PITCH, y: center.y + y * PITCH };
    forPlot(squareAround(middle, HALF_PATH), (cell) => sketch.paint(cell, LAWN));
  }

  const visited = new Set<string>();
  function explore(x: number, y: number): void {
    visited.add(`${x},${y}`);
    clear(x, y);
    const steps = STEPS.filter(([dx, dy]) => Math.max(Math.abs(x + dx), Math.abs(y + dy)) <= RINGS);
    for (let isDeadEnd = true; ; isDeadEnd = false) {
      const fresh = steps.filter(([dx, dy]) => !visited.has(`${x + dx},${y + dy}`));
      if (fresh.length === 0 && !(isDeadEnd && chance.happens(LOOP_CHANCE))) return;
      const [dx, dy] = chance.pick(fresh.length > 0 ? fresh : steps);
      clear(x + dx / 2, y + dy / 2);
      if (fresh.length > 0) explore(x + dx, y + dy);
    }
  }

  explore(0, 0);
  for (const [dx, dy] of STEPS.slice(1)) clear(dx * (RINGS + 0.5), dy * (RINGS + 0.5));
  forPlot(squareAround(center, PITCH + HALF_PATH), (cell) => sketch.paint(cell, chance.pick(PAVING)));
  erect(sketch, BUILDINGS.well, center, 0);
}
