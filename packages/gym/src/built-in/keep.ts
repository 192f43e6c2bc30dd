import type { Point } from '@navgym/grid';
import { BUILDINGS, erect } from './buildings.js';
import { lengthOf } from './curves.js';
import { LAWN, PAVING, SLATE_ROOF, STONE_WALL, TILES, TOWER_TOP } from './palette.js';
import { forDisc, forPlot, type Plot, type Sketch } from './sketch.js';

export const KEEP_HALF_WIDTH = 42;
export const KEEP_HALF_HEIGHT = 36;
const RAMPART = 4;
const GATE_HALF_WIDTH = 3;

/** A curtain wall with towers and two gates, around a yard and a pillared hall. */
export function drawKeep(sketch: Sketch, center: Point): void {
  const at = (dx: number, dy: number): Point => ({ x: center.x + dx, y: center.y + dy });
  const yard: Plot = { ...center, halfWidth: KEEP_HALF_WIDTH, halfHeight: KEEP_HALF_HEIGHT };
  sketch.claim({ ...center, halfWidth: KEEP_HALF_WIDTH + 9, halfHeight: KEEP_HALF_HEIGHT + 9 });
  forPlot(yard, (cell, dx, dy) => {
    const depth = depthIn(yard, dx, dy);
    const isAvenue = (dx < 0 && Math.abs(dy) < GATE_HALF_WIDTH) || (dy < 0 && Math.abs(dx) < GATE_HALF_WIDTH);
    const isLawn = !isAvenue && depth > RAMPART + 3 && dx < -GATE_HALF_WIDTH && dy < 0 && lengthOf(dx, dy) > 12;
    sketch.paint(cell, isLawn ? LAWN : sketch.chance.pick(PAVING));
    if (depth < RAMPART && !isAvenue) sketch.paint(cell, depth > 1 && depth < RAMPART - 1 ? TOWER_TOP : STONE_WALL);
  });

  const hall: Plot = { ...at(16, 13), halfWidth: 16, halfHeight: 13 };
  forPlot(hall, (cell, dx, dy) => {
    const isDoor = (dx < 0 && Math.abs(dy) < 2) || (dy < 0 && Math.abs(dx) < 2);
    const isPillar = Math.floor(Math.abs(dy) / 2) === 2 && Math.floor(Math.abs(dx) / 2) % 3 === 1;
    sketch.paint(cell, TILES[0]);
    if (isPillar || (depthIn(hall, dx, dy) < 2 && !isDoor)) sketch.paint(cell, STONE_WALL);
  });
  erect(sketch, BUILDINGS.barracks, at(-20, 24), 0);
  erect(sketch, BUILDINGS.cottage, at(-20, 11), 0);
  erect(sketch, BUILDINGS.barracks, at(30, -17), 1);
  erect(sketch, BUILDINGS.well, at(14, -16), 0);

  const wallX = KEEP_HALF_WIDTH - RAMPART / 2;
  const wallY = KEEP_HALF_HEIGHT - RAMPART / 2;
  for (const side of [-1, 1]) {
    drawTower(sketch, at(side * wallX, wallY), 7);
    drawTower(sketch, at(side * wallX, -wallY), 7);
    drawTower(sketch, at(-wallX, side * 8), 5);
    drawTower(sketch, at(side * 8, -wallY), 5);
  }
}

function drawTower(sketch: Sketch, center: Point, radius: number): void {
  forDisc(center, radius, (cell, dx, dy) => {
    sketch.paint(cell, lengthOf(dx, dy) > radius - 1.4 ? STONE_WALL : SLATE_ROOF[dy > dx ? 1 : 0]);
  });
}

function depthIn({ halfWidth, halfHeight }: Plot, dx: number, dy: number): number {
  return Math.min(halfWidth - Math.abs(dx), halfHeight - Math.abs(dy));
}
