import type { Point } from '@navgym/grid';
import { distance, lengthOf } from './curves.js';
import { BOULDER, BUSH, FOREST_FLOOR, MAPLE, OAK, type Paint, PINE, STONE_WALL, shadeOf } from './palette.js';
import type { Sites } from './sites.js';
import { cellAt, forDisc, forMap, SIZE, type Sketch, smoothField, squareAround } from './sketch.js';

/** Ellipses, with their two radii. */
const WOODS = [
  { x: 120, y: 400, across: 185, up: 90 },
  { x: 40, y: 310, across: 75, up: 60 },
  { x: 490, y: 110, across: 70, up: 110 },
  { x: 400, y: 20, across: 90, up: 45 },
  { x: 420, y: 455, across: 110, up: 24 },
  { x: 0, y: 0, across: 70, up: 45 },
];
const CLEARING_RADIUS = 15;
const PLANTING_TRIES = 24_000;
/** Radii whose discs of cells look round. */
const CROWN_RADII = [2.2, 3, 3, 3, 4, 4];
/** Cells between crowns, which leaves a way for the default body. */
const TREE_GAP = 2.6;
/** Where cover and local noise add up to more than this, crowns may merge into thickets. */
const THICKET_COVER = 0.62;

// biome-ignore format: pairs read best on one line
const STONES = [[9, 4], [4, 9], [-4, 9], [-9, 4], [-9, -4], [-4, -9], [4, -9], [9, -4]];

/** Woods with clearings and thickets, lone trees and bushes elsewhere, and a circle of standing stones. */
export function drawForest(sketch: Sketch, sites: Sites): void {
  const { chance } = sketch;
  const cover = surveyCover(sketch, sites);
  forMap((cell) => {
    if (cover[cell] > 0 && sketch.paints[cell].name === 'grass') {
      sketch.paint(cell, shadeOf(FOREST_FLOOR, 1 - 3 * cover[cell]));
    }
  });
  drawStoneCircle(sketch, sites.stoneCircle);

  for (let tries = 0; tries < PLANTING_TRIES; tries++) {
    const spot = chance.near(SIZE / 2, SIZE / 2, SIZE / 2 - 1);
    const cell = cellAt(spot.x, spot.y);
    if (!sketch.isFree(cell) || !chance.happens(cover[cell] > 0 ? 1 : cover[cell] > -0.2 ? 0.12 : 0.035)) continue;
    if (cover[cell] <= 0 && chance.happens(0.4)) {
      if (sketch.isPlotFree(squareAround(spot, 3))) sketch.paint(cell, chance.happens(0.8) ? BUSH : BOULDER);
    } else {
      plantTree(
        sketch,
        spot,
        cover[cell] > 0.1 && cover[cell] + 0.9 * chance.noise(spot.x, spot.y, 17) > THICKET_COVER,
      );
    }
  }
}

/** Above 0 in a wood, and higher the deeper in. */
function surveyCover({ chance }: Sketch, { clearings, stoneCircle }: Sites): Float32Array {
  const cover = smoothField((col, row) => {
    let depth = -1;
    for (const { x, y, across, up } of WOODS) depth = Math.max(depth, 1 - lengthOf((col - x) / across, (row - y) / up));
    return depth < -0.35 ? depth : Math.min(depth, 0.4) + 0.3 * chance.roughNoise(col, row, 36);
  });
  for (const clearing of [stoneCircle, ...clearings]) {
    forDisc(clearing, 3 * CLEARING_RADIUS, (cell, dx, dy) => {
      const edge = CLEARING_RADIUS + 3 + 4 * chance.noise(clearing.x + dx, clearing.y + dy, 13);
      cover[cell] = Math.min(cover[cell], (lengthOf(dx, dy) - edge) / 25);
    });
  }
  return cover;
}

function drawStoneCircle(sketch: Sketch, center: Point): void {
  forDisc(center, CLEARING_RADIUS, (cell) => {
    sketch.claimed[cell] = 1;
  });
  for (const [dx, dy] of STONES) {
    forDisc({ x: center.x + dx, y: center.y + dy }, 1, (cell) => sketch.paint(cell, STONE_WALL));
  }
}

function plantTree(sketch: Sketch, trunk: Point, isInThicket: boolean): void {
  const { chance } = sketch;
  const radius = chance.pick(CROWN_RADII);
  let hasRoom = true;
  forDisc(trunk, radius + (isInThicket ? 0 : TREE_GAP), (cell, dx, dy) => {
    if (sketch.claimed[cell] ? lengthOf(dx, dy) <= radius : !isInThicket && sketch.paints[cell].blocks) hasRoom = false;
  });
  if (!hasRoom) return;
  const leaves = speciesAt(sketch, trunk);
  const sunlit = { x: -0.35 * radius, y: 0.35 * radius };
  forDisc(trunk, radius, (cell, x, y) =>
    sketch.paint(cell, shadeOf(leaves, 1.12 - (0.75 * distance({ x, y }, sunlit)) / radius)),
  );
}

/** Pines take over towards the mountains. */
function speciesAt({ chance }: Sketch, { x, y }: Point): Paint[] {
  if ((y - 400) / 70 + chance.noise(x, y, 44) + chance.between(-0.3, 0.3) > 0) return PINE;
  return chance.happens(chance.noise(x, y, 31) > 0.5 ? 0.5 : 0.03) ? MAPLE : OAK;
}
