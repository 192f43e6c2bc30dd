import type { Point } from '@navgym/grid';
import { BOULDER, BUSH, OAK, PINE, SAND, SCREE } from './palette.js';
import { cellAt, forMap, SIZE, type Sketch } from './sketch.js';

/** Grows over each open cell that a 2×2 body, like the default one, cannot reach from a point. */
export function fillPockets(sketch: Sketch, start: Point): void {
  const { paints } = sketch;
  const blocked = sketch.blockedCells();
  const seen = new Uint8Array(SIZE * SIZE);
  const reached = new Uint8Array(SIZE * SIZE);
  const stack = [cellAt(start.x, start.y)];
  for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
    if (cell < 0 || cell >= SIZE * (SIZE - 1) || cell % SIZE === SIZE - 1 || seen[cell]) continue;
    seen[cell] = 1;
    const above = cell + SIZE;
    if (blocked[cell] | blocked[cell + 1] | blocked[above] | blocked[above + 1]) continue;
    reached[cell] = reached[cell + 1] = reached[above] = reached[above + 1] = 1;
    stack.push(cell - 1, cell + 1, cell - SIZE, cell + SIZE);
  }
  forMap((cell, _, row) => {
    if (reached[cell] || blocked[cell]) return;
    const paint = paints[cell];
    if (paint.name === 'forest floor') sketch.paint(cell, row > 400 ? PINE[0] : OAK[0]);
    else sketch.paint(cell, paint === SAND || paint === SCREE || paint.name === 'paving' ? BOULDER : BUSH);
  });
}
