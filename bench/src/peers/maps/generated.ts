import { seededRandom } from '@navgym/hta';
import type { GridMap } from './grid-map.js';

function square(name: string, side: number, isWall: (col: number, row: number) => boolean): GridMap {
  const blocked = new Uint8Array(side * side).map((_, cell) => +isWall(cell % side, Math.floor(cell / side)));
  return { name: `${name} ${side}`, width: side, height: side, blocked };
}

/** Open ground with a 4×4 pillar every 24 cells. */
export function pillars(side: number): GridMap {
  return square('pillars', side, (col, row) => (col + 14) % 24 < 4 && (row + 14) % 24 < 4);
}

/** One cell in five is a wall. */
export function scatter(side: number): GridMap {
  const random = seededRandom(1);
  return { ...square('scatter', side, () => random() < 0.2), isNoisy: true };
}

/** Rooms of 15×15 cells. Each has a door to its north or its west, and one in four has both. */
export function rooms(side: number): GridMap {
  const map = square('rooms', side, (col, row) => col % 16 === 0 || row % 16 === 0);
  const random = seededRandom(2);
  for (let top = 0; top < side; top += 16) {
    for (let left = 0; left < side; left += 16) {
      const [choice, offset] = [random(), 1 + Math.floor(random() * 12)];
      for (let along = offset; along < offset + 4; along++) {
        if (top > 0 && (choice < 0.625 || left === 0)) map.blocked[top * side + left + along] = 0;
        if (left > 0 && (choice > 0.375 || top === 0)) map.blocked[(top + along) * side + left] = 0;
      }
    }
  }
  return map;
}

/** Passages one cell wide that join `side` by `side` rooms of one cell, with no loop. */
export function maze(side: number, random: () => number): GridMap {
  const width = 2 * side + 1;
  const map = square('maze', width, () => true);
  const trail = [width + 1];
  map.blocked[width + 1] = 0;
  while (trail.length > 0) {
    const room = trail[trail.length - 1];
    const isUndug = (step: number): boolean =>
      map.blocked[room + 2 * step] === 1 && ((room + 2 * step) % width) % 2 === 1;
    const steps = [-1, 1, -width, width].filter(isUndug);
    if (steps.length === 0) trail.pop();
    else {
      const step = steps[Math.floor(random() * steps.length)];
      map.blocked[room + step] = map.blocked[room + 2 * step] = 0;
      trail.push(room + 2 * step);
    }
  }
  return map;
}
