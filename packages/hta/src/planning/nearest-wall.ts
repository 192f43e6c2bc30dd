import type { Point } from '@navgym/grid';
import type { NodeGrid } from '../map/node-grid.js';
import { norm, SOME_DOUBLE } from '../storage/geometry.js';

/** Finds the wall that is nearest to a point. Lengths are in cells. */
export class NearestWall {
  /** How far to look. */
  reach = SOME_DOUBLE;
  /** The way from that wall to the point, or (0, 0) if there is none within reach. */
  outX = SOME_DOUBLE;
  outY = SOME_DOUBLE;

  /** Gives the distance, or `reach` if that is less. */
  measure({ walls, layout }: NodeGrid, { x, y }: Point): number {
    let room = this.reach;
    this.outX = this.outY = 0;
    for (let row = Math.max(-1, Math.floor(y - room)); row <= Math.min(layout.height, y + room); row++) {
      for (let col = Math.max(-1, Math.floor(x - room)); col <= Math.min(layout.width, x + room); col++) {
        if (layout.contains(col, row) && walls.get(col, row) === 0) continue;
        const outX = x - Math.max(col, Math.min(col + 1, x));
        const outY = y - Math.max(row, Math.min(row + 1, y));
        if (norm(outX, outY) >= room) continue;
        room = norm(outX, outY);
        this.outX = outX;
        this.outY = outY;
      }
    }
    return room;
  }
}
