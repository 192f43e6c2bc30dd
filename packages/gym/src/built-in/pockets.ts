import type { Point } from '@navgym/grid';
import { BOULDER, BUSH, OAK, PINE, SAND, SCREE } from './palette.js';
import { cellAt, forMap, SIZE, type Sketch } from './sketch.js';

/** The cells of the default body's 2×2 footprint, from its first. */
const FOOTPRINT = [0, 1, SIZE, SIZE + 1];

/** Grows over each open cell that the default body cannot reach from a point, so the scene is all one piece. */
export function fillPockets(sketch: Sketch, start: Point): void {
  const { paints } = sketch;
  const seen = new Uint8Array(SIZE * SIZE);
  const reached = new Uint8Array(SIZE * SIZE);
  const stack = [cellAt(start.x, start.y)];
  for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
    if (cell < 0 || cell >= SIZE * (SIZE - 1) || cell % SIZE === SIZE - 1 || seen[cell]) continue;
    seen[cell] = 1;
    if (FOOTPRINT.some((offset) => paints[cell + offset].blocks)) continue;
    for (const offset of FOOTPRINT) reached[cell + offset] = 1;
    stack.push(cell - 1, cell + 1, cell - SIZE, cell + SIZE);
  }
  forMap((cell, _, row) => {
    const paint = paints[cell];
    if (reached[cell] || paint.blocks) return;
    if (paint.name === 'forest floor') sketch.paint(cell, row > 400 ? PINE[0] : OAK[0]);
    else sketch.paint(cell, paint === SAND || paint === SCREE || paint.name === 'paving' ? BOULDER : BUSH);
  });
}
