import type { Point } from '@navgym/grid';
import type { Chance } from './chance.js';

/** Where the landmarks are. A seed shifts them only so far that they never run into each other. */
export interface Sites {
  village: Point;
  keep: Point;
  maze: Point;
  island: Point;
  stoneCircle: Point;
  clearings: Point[];
}

export function chooseSites(chance: Chance): Sites {
  const keep = chance.near(424, 384, 8);
  return {
    village: chance.near(178, 246, 6),
    keep,
    maze: { x: keep.x, y: keep.y - 116 },
    island: chance.near(362, 128, 5),
    stoneCircle: chance.near(112, 404, 8),
    clearings: [chance.near(222, 384, 6), chance.near(52, 296, 6), chance.near(478, 150, 6), chance.near(420, 28, 6)],
  };
}
