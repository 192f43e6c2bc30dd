import { lengthOf } from './curves.js';
import { CROPS, HEDGE } from './palette.js';
import { forPlot, type Plot, type Sketch } from './sketch.js';

const FARMLAND: Plot = { x: 140, y: 100, halfWidth: 128, halfHeight: 84 };
// In cells.
const FIELD_LENGTH = 40;
const FIELD_BREADTH = 28;
const HEADLAND = 3.5;
const HEDGE_THICKNESS = 2;
const GATE_HALF_WIDTH = 3;
/** The patchwork is turned from the grid by this slope. */
const SLANT = 0.22;

/** A patchwork of striped fields south of the village, some behind hedges with a gate in each side. */
export function drawFarmland(sketch: Sketch): void {
  const { chance } = sketch;
  const { halfWidth, halfHeight } = FARMLAND;
  forPlot({ ...FARMLAND, halfWidth: halfWidth + 30, halfHeight: halfHeight + 30 }, (cell, dx, dy) => {
    if (!sketch.isFree(cell)) return;
    const v = dy - SLANT * dx + 4 * chance.noise(dx, dy, 70);
    const band = Math.floor(v / FIELD_BREADTH);
    const stagger = FIELD_LENGTH * chance.at(band, 0, 2);
    const u = dx + SLANT * dy + stagger;
    const field = Math.floor(u / FIELD_LENGTH);
    const middleU = (field + 0.5) * FIELD_LENGTH - stagger;
    const isFarmed = lengthOf(middleU / halfWidth, ((band + 0.5) * FIELD_BREADTH) / halfHeight) < 0.95;
    if (!isFarmed || chance.at(field, band, 3) < 0.1) return;

    const inU = u - field * FIELD_LENGTH;
    const inV = v - band * FIELD_BREADTH;
    sketch.claimed[cell] = 1;
    if (Math.min(inU, inV) > HEADLAND) {
      const crop = CROPS[Math.floor(40 + field + 2 * band + 2 * chance.at(field, band, 4)) % CROPS.length];
      const acrossFurrows = chance.at(field, band, 5) < 0.5 ? inU : inV;
      sketch.paint(cell, crop[Math.floor(acrossFurrows / 2) & 1]);
      return;
    }
    const isHedge = (across: number, fromGate: number, layer: number): boolean =>
      Math.abs(across - HEADLAND / 2) < HEDGE_THICKNESS / 2 &&
      Math.abs(fromGate) > GATE_HALF_WIDTH &&
      chance.at(field, band, layer) < 0.7;
    if (isHedge(inU, inV - FIELD_BREADTH / 2, 6) || isHedge(inV, inU - FIELD_LENGTH / 2, 7)) sketch.paint(cell, HEDGE);
  });
}
