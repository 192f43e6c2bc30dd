import type { Point } from '@navgym/grid';
import { type Blueprint, BUILDINGS, erect, plotOf, type Turns, turned } from './buildings.js';
import { distance } from './curves.js';
import { FENCE_ALONG_X, FENCE_ALONG_Y, LAWN, PAVING, POST, ROAD } from './palette.js';
import { forDisc, forPlot, type Plot, type Sketch, squareAround } from './sketch.js';

const SQUARE_RADIUS = 13;
const VILLAGE_RADIUS = 72;
/** Cells from the middle of a street to a front door. */
const SETBACKS = [6, 7, 8];
const FARMSTEAD_CHANCE = 0.008;

const { cottage, house, inn, shed, barn, well } = BUILDINGS;
const HOMES = [cottage, cottage, cottage, house, house, shed, barn];

/** A square with a well, houses that face the streets, and a paddock. Gives the middle of the paddock. */
export function drawVillage(sketch: Sketch, center: Point, streets: Point[][]): Point {
  const { chance } = sketch;
  forDisc(center, SQUARE_RADIUS, (cell) => sketch.build(cell, chance.pick(PAVING)));
  erect(sketch, well, center, 0);
  const paddock = drawPaddock(sketch, center);

  const frontages = streets.flat().sort((a, b) => distance(a, center) - distance(b, center));
  frontages.some((frontage) => tryBuilding(sketch, inn, frontage));
  // A home waits for a plot that fits it, or the smallest would take them all.
  let next = chance.pick(HOMES);
  for (const frontage of frontages) {
    const isFarmland = frontage.y < center.y && frontage.x < center.x + VILLAGE_RADIUS;
    const isWanted = distance(frontage, center) < VILLAGE_RADIUS || (isFarmland && chance.happens(FARMSTEAD_CHANCE));
    if (isWanted && tryBuilding(sketch, next, frontage)) next = chance.pick(HOMES);
  }
  return paddock;
}

function tryBuilding(sketch: Sketch, blueprint: Blueprint, frontage: Point): boolean {
  for (const setback of SETBACKS) {
    for (const turns of [0, 1, 2, 3] satisfies Turns[]) {
      const along = (by: number): Point => {
        const { x, y } = turned(0, by, turns);
        return { x: Math.round(frontage.x) + x, y: Math.round(frontage.y) + y };
      };
      const at = along(setback + blueprint.rows.length / 2);
      if (!sketch.isPlotFree(plotOf(blueprint, at, turns, 1))) continue;
      erect(sketch, blueprint, at, turns);
      for (let step = 0; step < setback; step++) {
        forPlot(squareAround(along(step), 1), (cell) => {
          if (sketch.paints[cell].name === 'grass') sketch.build(cell, ROAD);
        });
      }
      return true;
    }
  }
  return false;
}

function drawPaddock(sketch: Sketch, village: Point): Point {
  const plot: Plot = { x: village.x - 40, y: village.y - 42, halfWidth: 16, halfHeight: 11 };
  forPlot(plot, (cell, dx, dy) => {
    if (!sketch.isFree(cell)) return;
    sketch.paint(cell, LAWN);
    const isSide = Math.abs(dx) > plot.halfWidth - 1;
    const isEnd = Math.abs(dy) > plot.halfHeight - 1;
    const fromGate = Math.min(Math.abs(dx), Math.abs(dy));
    if (!(isSide || isEnd) || fromGate < 2) return;
    sketch.paint(cell, (isSide && isEnd) || fromGate < 3 ? POST : isSide ? FENCE_ALONG_Y : FENCE_ALONG_X);
  });
  sketch.claim({ ...plot, halfWidth: plot.halfWidth + 2, halfHeight: plot.halfHeight + 2 });
  return { x: plot.x, y: plot.y };
}
