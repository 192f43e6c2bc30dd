import { lengthOf } from './curves.js';
import { BOULDER, CLIFF, GRASS, ROCK, SCREE, SNOW, shadeOf } from './palette.js';
import { forMap, SIZE, type Sketch, smoothField } from './sketch.js';
import type { Waters } from './waters.js';

/** Heights are in cells above the foot of the cliffs. */
const SNOW_LINE = 36;
const SCREE_DEPTH = 4;

/** Outcrops away from the main range. */
const CRAGS = [
  { x: 512, y: 0, radius: 62 },
  { x: -8, y: 452, radius: 62 },
  { x: -6, y: 196, radius: 28 },
  { x: 520, y: 232, radius: 30 },
];

export function drawMeadows(sketch: Sketch): void {
  const { chance } = sketch;
  const dryness = smoothField((col, row) => chance.roughNoise(col, row, 52));
  forMap((cell, col, row) => {
    const level = 0.5 + 0.62 * dryness[cell] + 0.1 * (chance.at(col, row, 1) - 0.5);
    sketch.paint(cell, shadeOf(GRASS, level));
  });
}

/** A range along the north and some crags, lit from the north-west. Water cuts gorges through them. */
export function drawMountains(sketch: Sketch, waters: Waters): void {
  const { chance } = sketch;
  const heights = surveyHeights(sketch, waters);
  forMap((cell, col, row) => {
    const height = heights[cell];
    if (height < -SCREE_DEPTH || sketch.claimed[cell]) return;
    sketch.build(cell, SCREE);
    if (height < 0) {
      if (chance.happens(0.015)) sketch.paint(cell, BOULDER);
      return;
    }
    const northWest = Math.min(row + 1, SIZE - 1) * SIZE + Math.max(col - 1, 0);
    const light = 0.55 + 0.2 * (height - heights[northWest]);
    sketch.paint(cell, shadeOf(height < 2 ? CLIFF : height < SNOW_LINE ? ROCK : SNOW, light));
  });
}

function surveyHeights({ chance }: Sketch, { shoreDistance }: Waters): Float32Array {
  const heights = smoothField((col, row) => {
    let rise = row - 466;
    for (const { x, y, radius } of CRAGS) rise = Math.max(rise, radius - lengthOf(col - x, row - y));
    if (rise > -36) {
      const ridges = 22 * Math.abs(chance.noise(col, row, 27)) + 8 * Math.abs(chance.noise(col, row, 12));
      rise += 12 + 14 * chance.noise(col, row, 58) + 1.5 * chance.noise(col, row, 5) - ridges;
    }
    return rise;
  });
  return heights.map((height, cell) => {
    const gorgeSide = shoreDistance[cell] - 3;
    return Math.min(height, gorgeSide * (1 + Math.abs(gorgeSide) / 6));
  });
}
